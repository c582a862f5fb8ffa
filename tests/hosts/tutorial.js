import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

const root = join(import.meta.dirname, "../..");

/** A reader's shell, in a sandbox's folder. Tenon goes into a Maven repository there, and the user's is only read. */
export class Terminal {
  constructor(sandbox) {
    const maven = join(homedir(), ".m2");
    this.folder = sandbox.project;
    this.folderFile = join(sandbox.env.TMPDIR, "folder");
    this.env = {
      ...process.env,
      HOME: sandbox.home,
      CLAUDE_CONFIG_DIR: undefined,
      XDG_CACHE_HOME: undefined,
      MAVEN_USER_HOME: maven,
      MAVEN_ARGS: `-Dmaven.repo.local=${join(sandbox.home, "repository")} -Dmaven.repo.local.tail=${join(maven, "repository")}`,
      TENON_URL: pathToFileURL(root).href,
      FOLDER_FILE: this.folderFile,
    };
  }

  /** Runs commands, which must succeed, and returns their stdout. A `cd` among them lasts. */
  run(commands) {
    const script = `${commands}\nprintf %s "$PWD" >"$FOLDER_FILE"`;
    const { status, stdout, stderr } = spawnSync("sh", ["-ec", script], { cwd: this.folder, env: this.env, encoding: "utf8" });
    assert.equal(status, 0, `${commands}\nprinted:\n${stdout}${stderr}`);
    this.folder = readFileSync(this.folderFile, "utf8");
    return stdout;
  }

  write(path, text) {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), text);
  }
}

/**
 * Does what the tutorial's blocks say, with a clone of the last commit. A block that names a path is a file, `sh` is
 * commands, and `text` is part of what the last commands print.
 */
export function followTutorial(terminal) {
  const page = readFileSync(join(root, "docs/tutorial.md"), "utf8");
  let printed = "";
  for (const [, language, path, body] of page.matchAll(/^```(\w+)(?: (\S+))?\n(.*?)^```$/gms)) {
    if (path) {
      terminal.write(path, body);
    } else if (language === "sh") {
      printed = terminal.run(body);
    } else {
      assert.ok(printed.includes(body), `The tutorial shows:\n${body}\nbut its commands printed:\n${printed}`);
    }
  }
}
