import assert from "node:assert/strict";
import { chmod, copyFile, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Client, SSEClientTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { cleanEnv, serve } from "./serve.js";

const samples = join(import.meta.dirname, "../../samples");
const about = { name: "tenon-tests", version: "1.0.0" };

test("both eras answer two questions over streamable HTTP", { timeout: 120_000 }, async (t) => {
  const jar = join(samples, "everything/target/everything.jar");
  const url = await serve(t, ["-jar", jar, "--transport", "streamable-http", "--port", "0"]);
  for (const mode of ["legacy", { pin: "2026-07-28" }]) {
    const client = new Client(about, { capabilities: { elicitation: {} }, versionNegotiation: { mode } });
    client.setRequestHandler("elicitation/create", ({ params }) => ({
      action: "accept",
      content: params.requestedSchema.properties.name ? { name: "Ada" } : { color: "green" },
    }));
    await client.connect(new StreamableHTTPClientTransport(url));
    const result = await client.callTool({ name: "test_input_required_result_multi_round" });
    await client.close();

    assert.equal(result.content[0].text, "Ada likes green");
  }
});

test("the command of drill-site's image needs a token, and serves SSE", { timeout: 120_000 }, async (t) => {
  const dockerfile = await readFile(join(samples, "drillsite/Dockerfile"), "utf8");
  const line = (instruction) => new RegExp(`^${instruction} (.*)$`, "m").exec(dockerfile)[1];
  const cwd = await mkdtemp(join(tmpdir(), "image-"));
  t.after(() => rm(cwd, { recursive: true }));
  await chmod(cwd, 0o755);
  const [from, to] = line("COPY").split(" ");
  await copyFile(join(samples, "drillsite", from), join(cwd, to));
  const [uid, gid] = line("USER").split(":").map(Number);
  const user = process.getuid?.() === 0 ? { uid, gid } : {};
  const imageEnv = Object.fromEntries(line("ENV").split(" ").map((pair) => pair.split("=")));
  const args = [...JSON.parse(line("ENTRYPOINT")).slice(1), "--demo"];
  const run = (env) => serve(t, args, { cwd, ...user, env: { ...cleanEnv, ...imageEnv, MCP_PORT: "0", ...env } });
  assert.ok(uid > 0);
  assert.equal(imageEnv.MCP_PORT, line("EXPOSE"));

  await assert.rejects(run({}), /exited with 2.*MCP_AUTH_TOKEN/s);

  const token = crypto.randomUUID();
  const url = await run({ MCP_AUTH_TOKEN: token });
  assert.equal((await fetch(url)).status, 401);
  const client = new Client(about, { versionNegotiation: { mode: "legacy" } });
  await client.connect(new SSEClientTransport(url, { requestInit: { headers: { Authorization: `Bearer ${token}` } } }));
  const ranked = await client.callTool({ name: "rank_zones", arguments: { top_n: 2 } });
  await client.close();
  assert.equal(ranked.structuredContent.result.length, 2);
});
