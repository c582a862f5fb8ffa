import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { getMcpConfigForManifest } from "@anthropic-ai/mcpb";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { cleanEnv, java } from "./serve.js";

const jar = join(import.meta.dirname, "../../samples/drillsite/target/drillsite.jar");
const mcpb = (...args) => execFileSync(join(import.meta.dirname, "node_modules/.bin/mcpb"), args, { encoding: "utf8" });
const json = (file) => JSON.parse(readFileSync(file, "utf8"));

function bundle(file, args = [], jvm = []) {
  const env = { ...cleanEnv, DRILLSITE_API_KEY: "key-of-the-author" };
  return spawnSync(java, ["-XX:TieredStopAtLevel=1", ...jvm, "-jar", jar, "bundle", "--out", file, ...args], { env, encoding: "utf8" });
}

describe("the drill-site server's bundle", { skip: process.platform === "win32" }, () => {
  const name = `drillsite-${process.platform}-${process.arch}.mcpb`;
  let scratch, output, unpacked, manifest;

  before(() => {
    scratch = mkdtempSync(join(tmpdir(), "tenon-bundle-"));
    output = join(scratch, "out");
    unpacked = join(scratch, "My Extensions", "drill site");
    mkdirSync(output);
    const older = { registryType: "mcpb", identifier: "https://example.com/older.mcpb" };
    const saved = { version: "0.0.1", _meta: { mine: 1 }, packages: [older, { registryType: "oci" }] };
    writeFileSync(join(output, "server.json"), `\uFEFF${JSON.stringify(saved)}\r\n`);
    const { status, stderr } = bundle(join(output, name), ["--github", "ada/drill", "--add-modules", "jdk.net"]);
    assert.equal(status, 0, stderr);
    mcpb("unpack", join(output, name), unpacked);
    for (const entry of readdirSync(unpacked, { recursive: true, withFileTypes: true })) {
      if (entry.isFile()) chmodSync(join(entry.parentPath, entry.name), 0o600);
    }
    manifest = json(join(unpacked, "manifest.json"));
  });
  after(() => rmSync(scratch, { recursive: true, maxRetries: 10 }));

  it("passes the official validator", () => {
    assert.match(mcpb("validate", join(unpacked, "manifest.json")), /validation passes/);
    assert.ok(manifest.tools.some((tool) => tool.name === "rank_zones"));
  });

  it("asks for the settings, and holds no secret", () => {
    assert.deepEqual(Object.keys(manifest.user_config), ["DRILLSITE_API_URL", "DRILLSITE_API_KEY", "DRILLSITE_API_TIMEOUT"]);
    assert.equal(manifest.user_config.DRILLSITE_API_KEY.sensitive, true);
    assert.doesNotMatch(JSON.stringify([manifest, json(join(output, "server.json"))]), /key-of-the-author|dev-key/);
  });

  it("serves a call with no modes and no Java on PATH, while some fields are left empty, and then trains its archive", { timeout: 120_000 }, async (t) => {
    const api = spawn(java, ["-jar", jar, "api", "--port", "0", "--notes", join(scratch, "notes.json")], {
      env: { ...cleanEnv, DRILLSITE_API_KEY: "key-of-the-user" },
      stdio: ["ignore", "pipe", "inherit"],
    });
    t.after(() => api.kill());
    const [greeting] = await once(createInterface({ input: api.stdout }), "line");
    const userConfig = { DRILLSITE_API_URL: greeting.replace("Listening on ", ""), DRILLSITE_API_KEY: "key-of-the-user" };
    const config = await getMcpConfigForManifest({ manifest, extensionPath: unpacked, systemDirs: {}, userConfig, pathSeparator: "/" });
    const client = new Client({ name: "tenon-tests", version: "1.0.0" });
    t.after(() => client.close());
    await client.connect(new StdioClientTransport({ ...config, env: { ...config.env, PATH: output, HOME: scratch }, cwd: "/" }));

    const result = await client.callTool({ name: "get_zone", arguments: { zone_id: "Z-001" } });

    assert.ok(!result.isError, result.content[0].text);
    assert.match(result.content[0].text, /Z-001/);

    await client.close();
    const caches = join(scratch, process.platform === "darwin" ? "Library/Caches" : ".cache", "tenon");
    const cache = join(caches, readdirSync(caches)[0]);
    while (!existsSync(join(cache, "stamp.txt"))) await sleep(100, undefined, { signal: t.signal });
    assert.ok(existsSync(join(cache, "archive.jsa")));
  });

  it("has the modules for TLS, charsets, locales and JDBC, and not the desktop's", () => {
    const release = readFileSync(join(unpacked, "server/jre/release"), "utf8");
    const modules = /MODULES="(.*)"/.exec(release)[1].split(" ");
    const ellipticCurves = Number(/JAVA_VERSION="(\d+)/.exec(release)[1]) < 22 ? ["jdk.crypto.ec"] : [];
    for (const module of [...ellipticCurves, "jdk.charsets", "jdk.localedata", "java.sql", "java.net.http", "jdk.net"]) {
      assert.ok(modules.includes(module), module);
    }
    assert.ok(!modules.includes("java.desktop"));
  });

  it("is named in server.json, which keeps what the author added", () => {
    const server = json(join(output, "server.json"));
    assert.equal(server.name, "io.github.ada/drillsite");
    assert.ok(server.description.length <= 100);
    assert.deepEqual(server._meta, { mine: 1 });
    assert.deepEqual(server.packages.map((each) => each.registryType), ["oci", "mcpb"]);
    assert.equal(server.packages[1].identifier, `https://github.com/ada/drill/releases/download/v${server.version}/${name}`);
    assert.equal(server.packages[1].fileSha256, createHash("sha256").update(readFileSync(join(output, name))).digest("hex"));
    assert.deepEqual(readdirSync(output).sort(), [name, "server.json"]);
  });

  for (const [message, args, jvm, file = name] of [
    [/has no module java\.sqll/, ["--add-modules", "java.sqll"]],
    [/--github takes OWNER\/REPOSITORY/, ["--github", "ada"]],
    [/--out takes a file whose name ends in \.mcpb/, [], [], "server.json"],
    [/has no jlink\. Run bundle with a full JDK/, [], ["--limit-modules=java.se"]],
  ]) {
    it(`is refused with ${message}`, () => {
      const { status, stderr } = bundle(join(output, file), args, jvm);
      assert.match(stderr, message);
      assert.equal(status, 2);
      assert.deepEqual(readdirSync(output).sort(), [name, "server.json"]);
    });
  }
});
