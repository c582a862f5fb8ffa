// @ts-check
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const echo = { description: "Returns the text.", inputSchema: z.object({ text: z.string() }) };
const add = { description: "Adds two integers.", inputSchema: z.object({ a: z.int(), b: z.int() }) };
const search = {
  description: "Returns a page of made-up items.",
  inputSchema: z.object({
    query: z.object({
      text: z.string(),
      limit: z.int().min(1).max(100),
      tags: z.array(z.string()),
      sort: z.enum(["ASC", "DESC"]),
    }),
  }),
  outputSchema: z.object({ total: z.int(), items: z.array(z.object({ id: z.string(), score: z.number() })) }),
};

/** @param {string} text */
function reply(text) {
  return { content: [{ type: /** @type {const} */ ("text"), text }] };
}

serveStdio(() => {
  const server = new McpServer({ name: "bench", version: "1" });
  server.registerTool("echo", echo, ({ text }) => reply(text));
  server.registerTool("add", add, ({ a, b }) => reply(`${a + b}`));
  server.registerTool("search", search, ({ query }) => {
    const items = [];
    for (let rank = 0; rank < query.limit; rank++) {
      items.push({ id: `item-${rank}`, score: 1 / (rank + 1) });
    }
    const page = { total: items.length, items };
    return { ...reply(JSON.stringify(page)), structuredContent: page };
  });
  return server;
});
