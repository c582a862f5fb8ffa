import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { java } from "./serve.js";

const jar = join(import.meta.dirname, "../../samples/drillsite/target/drillsite.jar");
const key = { DRILLSITE_API_KEY: "test-key" };

/** Starts the real backend. It prints its address, and then a line for each request. */
async function startApi(t) {
  const folder = await mkdtemp(join(tmpdir(), "drillsite-"));
  const api = spawn(java, ["-jar", jar, "api", "--port", "0", "--notes", join(folder, "notes.json")], {
    env: { ...process.env, ...key },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(api, "exit");
  t.after(async () => {
    api.kill();
    await exited;
    await rm(folder, { recursive: true });
  });
  const lines = createInterface({ input: api.stdout })[Symbol.asyncIterator]();
  const nextLine = async () => (await lines.next()).value;
  const greeting = await nextLine();
  assert.match(greeting ?? "", /^Listening on /, "The backend did not start. Run ./mvnw verify first.");
  return { url: greeting.replace("Listening on ", ""), nextRequest: nextLine };
}

for (const [era, mode] of [["legacy", "legacy"], ["modern", { pin: "2026-07-28" }]]) {
  test(`the ${era} client lists and calls the drill-site jar`, { timeout: 120_000 }, async (t) => {
    const api = await startApi(t);
    const client = new Client({ name: "tenon-tests", version: "1.0.0" }, { versionNegotiation: { mode } });
    t.after(() => client.close());
    await client.connect(
      new StdioClientTransport({ command: java, args: ["-jar", jar], env: { ...key, DRILLSITE_API_URL: api.url } }),
    );
    assert.equal(client.getProtocolEra(), era);

    const { tools } = await client.listTools();
    assert.deepEqual(tools.map((tool) => tool.name).sort(), ["add_field_note", "get_zone", "list_zones", "rank_zones"]);

    const refused = await client.callTool({ name: "get_zone", arguments: { zone_id: "../admin" } });
    assert.equal(refused.isError, true);
    assert.match(refused.content[0].text, /zone_id/);

    const ranking = await client.callTool({ name: "rank_zones", arguments: { top_n: 2 } });
    assert.deepEqual(ranking.structuredContent.result.map((zone) => zone.id), ["Z-001", "Z-004"]);
    assert.equal(await api.nextRequest(), "GET /zones 200", "The ranking must be the backend's first request.");
  });
}
