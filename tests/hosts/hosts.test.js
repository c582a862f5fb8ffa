import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { hosts } from "./hosts.js";
import { Sandbox, whyNotIsolated } from "./sandbox.js";
import { followTutorial, Terminal } from "./tutorial.js";

/** Each `$` here is one that some host would expand. `word1` is set in the hosts' environment. */
const TYPED = String.raw`pa$word1 $HOME $UNSET $$ \$x "quoted" é`;
const order = { customer: "Zoë", due_date: "2027-03-01", lines: [{ item: "nail", quantity: 40 }, { item: "saw", quantity: 2 }] };

const call = (tool, args = {}) => ({ tool, arguments: JSON.stringify(args) });
const calls = {
  records: call("place", { order }),
  sealed: call("pay", { payment: { type: "voucher", points: 5 } }),
  thrown: call("refund"),
  latest: call("latest"),
  idAsString: call("cancel", { id: "1234567890123456789" }),
  idAsNumber: { tool: "cancel", arguments: '{"id":9007199254740993}' },
  smallId: call("cancel", { id: 42 }),
  typed: call("setup", { variable: "TYPED" }),
  copied: call("setup", { variable: "API_TOKEN" }),
};

/** Hosts put words of their own around a result. */
const jsonIn = (text) => JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));

/** Adds the tools of Orders.java to the tutorial's project, and returns its jar. */
function withOrders(terminal) {
  const app = "src/main/java/com/example/App.java";
  terminal.write("src/main/java/com/example/Orders.java", readFileSync(join(import.meta.dirname, "Orders.java")));
  terminal.write(app, readFileSync(join(terminal.folder, app), "utf8").replace("@McpServer(", "@McpServer(include = Orders.class, "));
  terminal.run("./mvnw -B -q package -Dmaven.test.skip");
  return join(terminal.folder, "target/shop.jar");
}

describe("the tutorial's server", { skip: whyNotIsolated() }, () => {
  let scratch, jar, stock;

  before(async () => {
    scratch = mkdtempSync(join(tmpdir(), "tenon-hosts-"));
    const reader = new Sandbox("claude-code", join(scratch, "tutorial"), {});
    const terminal = new Terminal(reader);
    followTutorial(terminal);
    [stock] = await reader.converse("shop", [call("check_stock", { item: "saw", quantity: 5 })]);

    jar = join(scratch, "my $HOME", "shop.jar");
    mkdirSync(join(jar, ".."));
    copyFileSync(withOrders(terminal), jar);
  });
  after(() => rmSync(scratch, { recursive: true }));

  it("answers in the host that the tutorial registers it with", () => {
    assert.deepEqual(jsonIn(stock), { available: 3, enough: false });
  });

  for (const host of Object.keys(hosts)) {
    describe(`in ${host}`, () => {
      const read = {};

      before(async () => {
        const sandbox = new Sandbox(host, join(scratch, host), { word1: "set" });
        await sandbox.install(jar, ["--env", `TYPED=${TYPED}`, "--env", "API_TOKEN"], { API_TOKEN: "se$cret" });
        const results = await sandbox.converse("shop", Object.values(calls));
        Object.keys(calls).forEach((name, index) => (read[name] = results[index]));
      });

      it("takes and returns records", () => {
        assert.deepEqual(jsonIn(read.records), { order, pieces: 42 });
      });

      it("takes and returns a sealed type", () => {
        assert.deepEqual(jsonIn(read.sealed), { payment: { type: "voucher", points: 5 }, kind: "Voucher" });
      });

      it("shows the model a tool's error", () => {
        assert.match(read.thrown, /That order has shipped\. Offer a return\./);
      });

      it("shows the model the exact 64-bit id, and a small one as a number", () => {
        assert.deepEqual(jsonIn(read.latest), { id: "1234567890123456789", small: 42, extra: { parent: "-1234567890123456789" } });
      });

      it("takes an id as a string of digits, or as a small number", () => {
        assert.match(read.idAsString, /Cancelled order 1234567890123456789\./);
        assert.match(read.smallId, /Cancelled order 42\./);
      });

      it("never gives the method an id that the host rounded", () => {
        if (read.idAsNumber.includes("Cancelled")) {
          assert.match(read.idAsNumber, /Cancelled order 9007199254740993\./);
        } else {
          assert.match(read.idAsNumber, /as a string/);
        }
      });

      it("gets its variables and its path whole", () => {
        assert.deepEqual(jsonIn(read.typed), { value: TYPED, jar });
        assert.equal(jsonIn(read.copied).value, "se$cret");
      });

      it("gets a secret that the project's file only refers to", async () => {
        const sandbox = new Sandbox(host, join(scratch, `${host}-project`), { API_TOKEN: "at the host's start" });
        await sandbox.install(jar, ["--project", "--plain", "--env", "API_TOKEN"], { API_TOKEN: "at install" });

        const [result] = await sandbox.converse("shop", [calls.copied]);

        assert.equal(jsonIn(result).value, "at the host's start");
      });
    });
  }
});
