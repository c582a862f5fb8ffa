import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { java, serve } from "./serve.js";
import { connect, ERAS, startHost, until } from "./views/host.js";

const root = join(import.meta.dirname, "../..");
const MARKUP = `<script>window.ran = 1</script><img src=x onerror="window.ran = 1">`;

async function viewed(...args) {
  const target = join(root, "tests/target");
  const classPath = [join(target, "classes"), await readFile(join(target, "class-path.txt"), "utf8")].join(delimiter);
  return ["-cp", classPath, "dev.tenon.tests.fixtures.ViewedMcp", ...args];
}

const sample = (name, args, env) =>
  new StdioClientTransport({ command: java, args: ["-jar", join(root, `samples/${name}/target/${name}.jar`), ...args], env });

async function assertFollowsTheme({ view, setTheme }) {
  const brightness = () => view.evaluate(() => parseInt(getComputedStyle(document.body).color.slice("rgb(".length)));
  await setTheme("light");
  assert.ok((await brightness()) < 60);
  await setTheme("dark");
  assert.ok((await brightness()) > 200);
}

async function assertNoMarkupRan(view) {
  assert.equal(await view.locator("img").count(), 0);
  assert.equal(await view.evaluate(() => window.ran), undefined);
}

test("views and their tools are listed only to a client that shows them, by any replica", { timeout: 120_000 }, async (t) => {
  const args = await viewed("--transport", "streamable-http", "--port", "0");
  const replicas = await Promise.all([serve(t, args), serve(t, args)]);
  // Only the handshake goes to the first.
  const route = (url, init) => fetch(replicas[new Headers(init.headers).has("mcp-session-id") ? 1 : 0], init);
  for (const era of Object.keys(ERAS)) {
    const lists = async (capabilities) => {
      const client = await connect(t, new StreamableHTTPClientTransport(replicas[0], { fetch: route }), era, capabilities);
      const [{ tools }, { resources }] = [await client.listTools(), await client.listResources()];
      await client.close();
      return [...tools.map((tool) => [tool.name, tool._meta.ui]), ...resources.map((resource) => resource.uri)];
    };
    const echo = ["echo", { resourceUri: "ui://viewed/echo.html" }];
    assert.deepEqual(await lists(), [echo, ["twice", { visibility: ["app"] }], "ui://viewed/echo.html"]);
    assert.deepEqual(await lists({}), [echo]);
  }
});

const skip = !process.env.CHROMIUM && "Set CHROMIUM to the browser's path.";

describe("in Chromium, under the official AppBridge", { skip, timeout: 180_000 }, () => {
  let host;
  before(async () => (host = await startHost(process.env.CHROMIUM)));
  after(() => host.close());

  test("inlined files act as they would have from a server, and the view talks to its host", async (t) => {
    const client = await connect(t, new StdioClientTransport({ command: java, args: await viewed() }), "modern");
    const { page, view } = await host.show(t, client, "echo", { text: "Hello", fail: false });

    await view.getByText("Hello").waitFor();
    assert.deepEqual(await view.evaluate("ran"), ["</SCRIPT><!--<script> \\n é", "last in the page", "module </script><!--<script>", "deferred"]);
    assert.equal(await view.evaluate("window.output.tagName"), "OUTPUT", "A deferred script's variables stay global.");
    assert.equal(await view.locator("img").evaluate((image) => image.naturalWidth), 7);
    const style = await view.locator("a").evaluate((link) => [getComputedStyle(link).order, getComputedStyle(link, "::after").content]);
    assert.deepEqual(style, ["1", '"</style>"']);

    assert.equal(await view.evaluate("mayEval"), false, "The policy is in force.");
    assert.deepEqual(await view.evaluate("new Promise(tenon.onInput)"), { text: "Hello", fail: false });
    assert.equal(await view.evaluate("tenon.call('twice', { number: 21 })"), "42");
    await assert.rejects(view.evaluate("tenon.call('twice', {})"), /number/);
    await assert.rejects(view.evaluate("tenon.request('no/such')"), /Method not found/);
    await page.evaluate("bridge.sendHostContextChange({ styles: { variables: { '--font-sans': 'serif' } } })");
    await until(view, () => getComputedStyle(document.body).getPropertyValue("--font-sans") === "serif");
    await view.getByRole("link").click();
    await until(page, () => window.opened === "https://example.com/more");
    assert.deepEqual(await page.evaluate("bridge.teardownResource({})"), {});

    const failed = await host.show(t, client, "echo", { text: MARKUP, fail: true });
    assert.equal(await failed.view.getByRole("alert").textContent(), MARKUP);
  });

  test("a page that fills its frame gets the height that it needs, and a link within it stays there", async (t) => {
    const client = await connect(t, new StdioClientTransport({ command: java, args: await viewed() }), "modern");
    const { view } = await host.show(t, client, "echo", { text: "Hello", fail: false });
    await view.getByText("Hello").waitFor();
    const add = (html) => view.evaluate((html) => document.body.insertAdjacentHTML("beforeend", html), html);

    await add(`<style>html, body { height: 100%; margin: 0 }</style><a href="#end">End</a><div id="end" style="height: 500px"></div>`);
    await until(view, () => innerHeight > 500 && innerHeight === document.documentElement.scrollHeight);
    await view.getByRole("link", { name: "End" }).click();
    await until(view, () => document.querySelector(":target")?.id === "end");

    const before = await view.evaluate("innerHeight");
    await add(`<style>html, body { height: auto } body { min-height: 100vh; margin: 8px }</style>`);
    await until(view, (before) => innerHeight > before, before);
    await view.evaluate(async () => {
      for (let frame = 0; frame < 20; frame++) await new Promise(requestAnimationFrame);
    });
    assert.equal(await view.evaluate("innerHeight"), before + 16);
  });

  test("drill-site charts its ranking, and a click opens a zone's notes as text", async (t) => {
    const client = await connect(t, sample("drillsite", ["--demo"]), "legacy");
    await client.callTool({ name: "add_field_note", arguments: { zone_id: "Z-001", note: MARKUP } });
    const shown = await host.show(t, client, "rank_zones", { top_n: 4 });
    const { view, result } = shown;

    await view.getByRole("button", { name: "Copper Ridge" }).click();
    assert.equal(await view.locator(".notes li").last().textContent(), MARKUP);
    await assertNoMarkupRan(view);
    const zones = result.structuredContent.result;
    assert.deepEqual(await view.locator(".name").allTextContents(), zones.map((zone) => zone.name));
    const lengths = await view.locator(".bar").evaluateAll((bars) => bars.map((bar) => bar.offsetWidth / bar.parentNode.offsetWidth));
    assert.deepEqual(lengths.map((length) => Number(length.toFixed(2))), zones.map((zone) => zone.score));
    const drivers = await view.locator(".drivers").first().locator("span").allTextContents();
    assert.deepEqual(drivers, ["Copper in soil 45%", "Fault intersection 30%", "Magnetic high 25%"]);
    await assertFollowsTheme(shown);
  });

  test("Databricks' result is a table that sorts by each column's type", async (t) => {
    const columns = [["customer", "STRING"], ["id", "BIGINT"], ["total", "DECIMAL(38,2)"], ["<img src=x>", "DOUBLE"]];
    const rows = [
      ["Zeta Mining", "9007199254740993", "1200.50", "1.0E10"],
      ["acme", "9007199254740992", null, "NaN"],
      [MARKUP, "10", "-3.25", "-Infinity"],
      ["Émile & Co", "9", "99.90", "2.5"],
    ];
    const many = Array.from({ length: 250 }, (_, index) => ["a", `${index}`, "0", "0"]);
    // Stands in for a workspace, and has each statement's rows at once.
    const answers = [rows, many];
    const workspace = createServer((request, response) => {
      const data = answers.shift();
      const schema = { columns: columns.map(([name, type_text]) => ({ name, type_text })) };
      const manifest = { schema, total_row_count: data.length, truncated: data === many };
      response.setHeader("Content-Type", "application/json");
      response.end(JSON.stringify({ statement_id: "1", status: { state: "SUCCEEDED" }, manifest, result: { data_array: data } }));
    });
    await once(workspace.listen(0, "127.0.0.1"), "listening");
    const home = await mkdtemp(join(tmpdir(), "views-"));
    t.after(() => (workspace.close(), rm(home, { recursive: true })));
    const env = { DATABRICKS_HOST: `http://127.0.0.1:${workspace.address().port}`, DATABRICKS_TOKEN: "test", DATABRICKS_SQL_WAREHOUSE_ID: "abc123" };
    const client = await connect(t, sample("databricks", ["--env-file", join(home, ".env.local")], env), "modern");
    const shown = await host.show(t, client, "execute_dbsql", { query: "SELECT * FROM orders" });
    const sortBy = async ({ view }, index) => {
      await view.locator("th button").nth(index).click();
      return view.locator(`td:nth-child(${index + 1})`).allTextContents();
    };

    assert.deepEqual(await sortBy(shown, 0), [MARKUP, "acme", "Émile & Co", "Zeta Mining"]);
    assert.deepEqual(await sortBy(shown, 1), ["9", "10", "9007199254740992", "9007199254740993"]);
    assert.deepEqual(await sortBy(shown, 3), ["-Infinity", "2.5", "1.0E10", "NaN"]);
    assert.deepEqual(await sortBy(shown, 2), ["-3.25", "99.90", "1200.50", "NULL"]);
    assert.deepEqual(await sortBy(shown, 2), ["1200.50", "99.90", "-3.25", "NULL"]);
    await assertFollowsTheme(shown);
    assert.deepEqual(await sortBy(shown, 2), ["1200.50", "NULL", "-3.25", "99.90"]);
    await assertNoMarkupRan(shown.view);

    const long = await host.show(t, client, "execute_dbsql", { query: "SELECT * FROM orders", limit: 250 });
    await sortBy(long, 1);
    assert.equal((await sortBy(long, 1))[0], "249", "Rows that are not shown yet are sorted too.");
    assert.match(await long.view.getByRole("status").textContent(), /^200 of 250 rows\. There are more rows than the limit/);
    await long.view.getByRole("button", { name: "Show more" }).click();
    assert.equal(await long.view.locator("tbody tr").count(), 250);
  });
});
