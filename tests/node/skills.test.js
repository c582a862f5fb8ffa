import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { SkillsClient } from "@modelcontextprotocol/client/ext/skills";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { java } from "./serve.js";

for (const [sample, args] of [["everything", []], ["drillsite", ["--demo"]]]) {
  test(`SkillsClient reads and verifies every file of ${sample}`, { timeout: 120_000 }, async (t) => {
    const root = join(import.meta.dirname, "../../samples", sample);
    const client = new Client({ name: "tenon-tests", version: "1.0.0" }, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
    t.after(() => client.close());
    await client.connect(new StdioClientTransport({ command: java, args: ["-jar", join(root, `target/${sample}.jar`), ...args] }));
    const skills = new SkillsClient(client);

    const listed = await skills.list();
    assert.deepEqual(listed.invalid, []);
    assert.deepEqual(listed.skills.map((skill) => skill.frontmatter.name), (await readdir(join(root, "skills"))).sort());
    for (const skill of listed.skills) {
      const folder = join(root, "skills", skill.frontmatter.name);
      const files = (await readdir(folder, { recursive: true, withFileTypes: true })).filter((entry) => entry.isFile());
      assert.equal(skill.resources.length, files.length);
      for (const path of files.map((file) => join(file.parentPath, file.name))) {
        // It throws unless the digest, the size and the front matter are as listed.
        const read = await skills.read(skill, relative(folder, path));
        assert.equal(read.verified, true);
        assert.deepEqual(Buffer.from(read.bytes), await readFile(path));
      }
    }
  });
}
