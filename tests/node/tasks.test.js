import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { serve } from "./serve.js";

const jar = join(import.meta.dirname, "../../samples/everything/target/everything.jar");

test("the TypeScript tasks client follows, answers and cancels tasks", { timeout: 120_000 }, async (t) => {
  const url = await serve(t, ["-jar", jar, "--transport", "streamable-http", "--port", "0"]);
  const tasks = new TasksClientExtension();
  const client = new Client(
    { name: "tenon-tests", version: "1.0.0" },
    { extensions: [tasks], capabilities: { elicitation: {} }, versionNegotiation: { mode: "auto" } },
  );
  t.after(() => client.close());
  await client.connect(new StreamableHTTPClientTransport(url));
  const start = async (name, args) => (await tasks.callTool({ name, arguments: args })).task.taskId;

  assert.equal((await tasks.callTool({ name: "greet", arguments: { name: "Ada" } })).kind, "result");

  const messages = new Set();
  const computed = await tasks.waitFor(await start("slow_compute", { seconds: 2, label: "pi" }), {
    onUpdate: (task) => void messages.add(task.statusMessage),
  });
  assert.equal(computed.result.content[0].text, "Computed pi in 2 s");
  assert.ok([...messages].some((message) => /^Second \d of 2$/.test(message)));

  const deleted = await tasks.waitFor(await start("confirm_delete", { filename: "a.txt" }), {
    onUpdate: async (task) => {
      if (task.status === "input_required") {
        await tasks.update(task.taskId, { confirmation: { action: "accept", content: { confirm: true } } });
      }
    },
  });
  assert.equal(deleted.result.content[0].text, "Deleted a.txt");

  const slow = await start("slow_compute", { seconds: 60 });
  await tasks.cancel(slow);
  assert.equal((await tasks.get(slow)).status, "cancelled");
});
