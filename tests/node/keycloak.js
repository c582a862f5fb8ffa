// The journeys of oauth.test.js against a real Keycloak. CI leaves it out. Run: KEYCLOAK_HOME=... npm run keycloak
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { freePort, serveDesk } from "./oauth/desk.js";
import { redirectUrl } from "./oauth/host.js";
import { journeys, tokenSeconds } from "./oauth/journeys.js";

const secret = randomUUID();

/** Starts Keycloak on loopback with a database in memory, and returns its URL. */
async function startKeycloak(t) {
  assert.ok(process.env.KEYCLOAK_HOME, "Set KEYCLOAK_HOME to an unpacked org.keycloak:keycloak-quarkus-dist");
  const port = await freePort();
  const args = ["start-dev", "--db=dev-mem", "--http-host=127.0.0.1", `--http-port=${port}`];
  const keycloak = spawn(join(process.env.KEYCLOAK_HOME, "bin/kc.sh"), args, {
    env: { ...process.env, KC_BOOTSTRAP_ADMIN_USERNAME: "admin", KC_BOOTSTRAP_ADMIN_PASSWORD: secret },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(keycloak, "close");
  t.after(async () => {
    keycloak.kill();
    await closed;
  });
  await new Promise((resolve, reject) => {
    let log = "";
    keycloak.stdout.on("data", (text) => /Created temporary admin user/.test((log += text)) && /Listening on/.test(log) && resolve());
    closed.then(() => reject(new Error(`Keycloak exited: ${log}`)), reject);
  });
  return `http://127.0.0.1:${port}`;
}

async function passwordGrant(issuer, form) {
  const body = new URLSearchParams({ grant_type: "password", ...form });
  const response = await fetch(`${issuer}/protocol/openid-connect/token`, { method: "POST", body });
  assert.equal(response.status, 200, await response.clone().text());
  return response.json();
}

/** Sets up a realm as docs/oauth-providers.md says, and returns the issuer and alice's id. */
async function createRealm(base, realm, resource) {
  const admin = await passwordGrant(`${base}/realms/master`, { client_id: "admin-cli", username: "admin", password: secret });
  async function create(path, value) {
    const headers = { Authorization: `Bearer ${admin.access_token}`, "Content-Type": "application/json" };
    const response = await fetch(`${base}/admin/realms${path}`, { method: "POST", headers, body: JSON.stringify(value) });
    assert.equal(response.status, 201, await response.text());
    return response.headers.get("location").split("/").at(-1);
  }
  const audience = {
    name: "audience",
    protocol: "openid-connect",
    protocolMapper: "oidc-audience-mapper",
    // With the audience in ID tokens too, only their type can keep them out.
    config: { "included.custom.audience": resource, "access.token.claim": "true", "introspection.token.claim": "true", "id.token.claim": "true" },
  };
  const scope = (name, protocolMappers) => ({ name, protocol: "openid-connect", attributes: { "include.in.token.scope": "true" }, protocolMappers });

  await create("", { realm, enabled: true, accessTokenLifespan: tokenSeconds });
  await create(`/${realm}/client-scopes`, scope("desk:read", [audience]));
  await create(`/${realm}/client-scopes`, scope("desk:write", []));
  await create(`/${realm}/clients`, {
    clientId: "host",
    publicClient: true,
    directAccessGrantsEnabled: true,
    redirectUris: [redirectUrl],
    defaultClientScopes: ["basic", "profile", "roles"],
    optionalClientScopes: ["desk:read", "desk:write", "offline_access"],
  });
  await create(`/${realm}/clients`, { clientId: resource, secret, standardFlowEnabled: false });
  const subject = await create(`/${realm}/users`, {
    username: "alice",
    enabled: true,
    email: "alice@example.com",
    firstName: "Alice",
    lastName: "Liddell",
    credentials: [{ type: "password", value: "wonderland" }],
  });
  return { issuer: `${base}/realms/${realm}`, subject };
}

test("the official client signs in at Keycloak", { concurrency: true, timeout: 600_000 }, async (t) => {
  const base = await startKeycloak(t);
  for (const realm of ["signature", "introspection"]) {
    await t.test(`with tokens checked by ${realm}`, async (t) => {
      const resource = `http://127.0.0.1:${await freePort()}/mcp`;
      const { issuer, subject } = await createRealm(base, realm, resource);
      const introspects = realm === "introspection";
      const credentials = { MCP_OAUTH_INTROSPECTION_CLIENT_ID: resource, MCP_OAUTH_INTROSPECTION_CLIENT_SECRET: secret };
      await serveDesk(t, resource, { MCP_OAUTH_ISSUER: issuer, ...(introspects ? credentials : {}) });

      const tokens = await passwordGrant(issuer, { client_id: "host", username: "alice", password: "wonderland", scope: "openid desk:read" });
      for (const [kind, status] of Object.entries({ access_token: 200, id_token: 401, refresh_token: 401 })) {
        assert.ok(tokens[kind], kind);
        const response = await fetch(new URL("/me", resource), { headers: { Authorization: `Bearer ${tokens[kind]}` } });
        assert.equal(response.status, status, kind);
      }
      await journeys(t, { issuer, resource, clientId: "host", subject, graceSeconds: introspects ? 0 : 60 });
    });
  }
});
