import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/client/validators/ajv";
import { build } from "esbuild";
import { chromium } from "playwright-core";

export const APPS = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } } };
export const ERAS = { legacy: "legacy", modern: { pin: "2026-07-28" } };

const schema = JSON.parse(await readFile(new URL(import.meta.resolve("@modelcontextprotocol/ext-apps/schema.json"))));

function assertFits(name, value) {
  assert.equal(new AjvJsonSchemaValidator().getValidator(schema.$defs[name])(value).errorMessage, undefined);
}

/** Playwright's own waitForFunction needs eval, which the policy blocks. */
export async function until(frame, condition, argument) {
  for (let tries = 0; !(await frame.evaluate(condition, argument)); tries++) {
    assert.ok(tries < 400, `Still false: ${condition}`);
    await setTimeout(50);
  }
}

export async function connect(t, transport, era, capabilities = APPS) {
  const client = new Client({ name: "tenon-tests", version: "1.0.0" }, { capabilities, versionNegotiation: { mode: ERAS[era] } });
  t.after(() => client.close());
  await client.connect(transport);
  assert.equal(client.getProtocolEra(), era);
  return client;
}

/** Finds a tool's view as a host does, and holds all the `_meta` on the way to the official schema. */
async function readView(client, name) {
  const { tools } = await client.listTools();
  for (const tool of tools) assertFits("McpUiToolMeta", tool._meta?.ui ?? {});
  const { contents } = await client.readResource({ uri: tools.find((tool) => tool.name === name)._meta.ui.resourceUri });
  assert.equal(contents[0].mimeType, "text/html;profile=mcp-app");
  assertFits("McpUiResourceMeta", contents[0]._meta.ui);
  return contents[0].text;
}

/** Starts a browser that can look up no name. Pages need no network either, since Node makes their calls. */
export async function startHost(executablePath) {
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server", "--disable-background-networking", "--disable-quic"];
  const browser = await chromium.launch({ executablePath, args });
  const bundle = await build({ entryPoints: [join(import.meta.dirname, "frame.js")], bundle: true, write: false });

  /** Calls a tool and shows its view. A script's error, or anything that the policy blocks, fails the test. */
  async function show(t, client, name, args) {
    const page = await browser.newPage({ offline: true, viewport: { width: 680, height: 900 } });
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    t.after(async () => {
      await page.close();
      assert.deepEqual(problems, []);
    });
    await page.exposeFunction("callTool", (params) => client.callTool(params));
    await page.setContent(`<!doctype html><body style="margin: 0">
      <iframe sandbox="allow-scripts" style="display: block; width: 100%; height: 1px; border: 0"></iframe>`);
    await page.addScriptTag({ content: bundle.outputFiles[0].text });
    const result = await client.callTool({ name, arguments: args });
    await page.evaluate((given) => void window.mount(given), { html: await readView(client, name), args, result });
    await until(page, () => window.bridge !== undefined).catch(() => assert.fail(`The view did not start: ${problems}`));
    const view = page.mainFrame().childFrames()[0];

    /** Tells the view the theme, and waits until the frame is as high as the view. Saves a picture if SCREENSHOTS names a folder. */
    async function setTheme(theme) {
      await page.evaluate((theme) => {
        document.documentElement.style.colorScheme = theme;
        return window.bridge.sendHostContextChange({ theme });
      }, theme);
      await until(view, (theme) => {
        const root = document.documentElement;
        return root.dataset.theme === theme && innerHeight === Math.ceil(root.getBoundingClientRect().height);
      }, theme);
      if (process.env.SCREENSHOTS) await page.locator("iframe").screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${theme}.png`) });
    }
    return { page, view, result, setTheme };
  }
  return { show, close: () => browser.close() };
}
