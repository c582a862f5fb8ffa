import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { serve } from "./serve.js";

const jar = join(import.meta.dirname, "../../samples/everything/target/everything.jar");
const suite = join(import.meta.dirname, "node_modules/.bin/conformance");

const serveEverything = (t) => serve(t, ["-jar", jar, "--transport", "streamable-http", "--port", "0"]);

async function runSuite(url, ...options) {
  const { error, report } = await new Promise((resolve) =>
    execFile(suite, ["server", "--url", url.href, ...options], (error, report) => resolve({ error, report })),
  );
  assert.equal(error, null, report);
  return report;
}

for (const [revision, scored] of [["2025-11-25", 30], ["2026-07-28", 37]]) {
  test(`all ${scored} scored scenarios of ${revision} pass`, { timeout: 300_000 }, async (t) => {
    const report = await runSuite(await serveEverything(t), "--requirements", revision);

    // The summary marks every scenario, and then lists again those that are not scored.
    const [all, unscored = ""] = report.split("=== SUMMARY ===")[1].split("Not scored");
    const notScored = Number(/(\d+) scenario/.exec(unscored)?.[1] ?? 0);
    assert.equal(all.match(/^[✓✗] /gm).length - notScored, scored, report);
  });
}

// The suite does not score these, and a scenario that it skips also exits with 0. So their checks are counted.
const counted = [
  ["http-header-validation", 14],
  ["http-custom-header-server-validation", 10],
  ["tasks-lifecycle", 9],
  ["tasks-capability-negotiation", 5],
  ["tasks-wire-fields", 4],
  ["tasks-request-state-removal", 3],
  ["tasks-mrtr-input", 4],
  ["tasks-request-headers", 5],
  ["tasks-dispatch-and-envelope", 9],
  ["tasks-required-task-error", 3],
  ["tasks-mrtr-composition", 2],
  ["sep-2640-skills-enumeration", 32],
  ["sep-2640-skills-manifest", 6],
  ["sep-2640-skills-directory", 7],
];

test("the unscored scenarios pass", { timeout: 300_000, concurrency: 2 }, async (t) => {
  const url = await serveEverything(t);
  await Promise.all(
    counted.map(([scenario, checks]) =>
      t.test(`all ${checks} checks of ${scenario}`, async () => {
        const report = await runSuite(url, "--scenario", scenario);
        assert.match(report, new RegExp(`Passed: ${checks}/${checks}, 0 failed, 0 warnings`));
      }),
    ),
  );
});
