package dev.tenon.samples.databricks.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A workspace on loopback: it signs the service principal in, checks tokens and scopes, and injects faults. */
public final class FakeWorkspace implements AutoCloseable {
    /** Every credential holds this, so one search finds any leak. */
    public static final String SECRET = "secret";

    public static final String TOKEN = "dapi-" + SECRET;
    public static final String CLIENT_ID = "app-client";
    public static final String CLIENT_SECRET = "dose-" + SECRET;

    /** What each API asks of a token with limited scopes. */
    private static final Map<String, String> SCOPES = Map.of(
            "/sql/", "sql",
            "/dbfs/", "files",
            "/catalogs", "catalog.catalogs:read",
            "/schemas", "catalog.schemas:read",
            "/tables", "catalog.tables:read",
            "/clusters/", "clusters",
            "/jobs/", "jobs");

    private record Grant(String user, Set<String> scopes) {}

    public final FakeWarehouse warehouse = new FakeWarehouse();
    public final FakeAssets assets = new FakeAssets();

    private final Map<String, Grant> grants = new ConcurrentHashMap<>();
    private final Map<String, Queue<Function<Call, Reply>>> faults = new ConcurrentHashMap<>();
    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final AtomicInteger issued = new AtomicInteger();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private volatile String id = "";

    public FakeWorkspace() {
        // Otherwise each answer's body waits for the delayed acknowledgement of its headers.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            server =
                    HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
        grant(TOKEN, "owner@example.com", "all-apis");
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public void grant(String token, String user, String... scopes) {
        grants.put(token, new Grant(user, Set.of(scopes)));
    }

    /** Makes this one of several workspaces on its host, so that an API request without its id gets the login page. */
    public void shareHost(String workspaceId) {
        id = workspaceId;
    }

    public void expire(String token) {
        grants.remove(token);
    }

    /** Answers the next requests whose line ends so, one for each reply, and does not do what they ask. */
    public void refuse(String line, Reply... replies) {
        for (Reply reply : replies) {
            fault(line, call -> reply);
        }
    }

    /** Does what the next such request asks, and then answers with this. */
    public void obeyButAnswer(String line, Reply reply) {
        fault(line, call -> {
            answer(call);
            return reply;
        });
    }

    /** The requests so far whose line ends so. */
    public List<Call> calls(String line) {
        return calls.stream().filter(call -> call.line().endsWith(line)).toList();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void fault(String line, Function<Call, Reply> fault) {
        faults.computeIfAbsent(line, key -> new ConcurrentLinkedQueue<>()).add(fault);
    }

    private void serve(HttpExchange exchange) throws IOException {
        Call call = Call.of(exchange);
        calls.add(call);
        if (!id.isEmpty()
                && call.line().contains(" /api/")
                && !id.equals(exchange.getRequestHeaders().getFirst("X-Databricks-Workspace-Id"))) {
            try (exchange) {
                exchange.getResponseHeaders().set("Content-Type", "text/html");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write("<html>Sign in</html>".getBytes(UTF_8));
            }
            return;
        }
        List<Function<Call, Reply>> due = new ArrayList<>();
        faults.forEach((line, queue) -> {
            if (call.line().endsWith(line) && !queue.isEmpty()) {
                due.add(queue.remove());
            }
        });
        (due.isEmpty() ? answer(call) : due.get(0).apply(call)).send(exchange);
    }

    private Reply answer(Call call) {
        if (call.line().equals("GET /oidc/.well-known/oauth-authorization-server")) {
            return Reply.ok(Map.of(
                    "token_endpoint",
                    url() + "/oidc/v1/token",
                    "authorization_endpoint",
                    url() + "/oidc/v1/authorize"));
        }
        if (call.line().equals("POST /oidc/v1/token")) {
            return signIn(call);
        }
        Grant grant = grants.get(call.credential());
        if (grant == null) {
            // Quoting the token is unkind, and tests that the server does not pass it on.
            return Reply.error(401, "UNAUTHENTICATED", "Invalid access token " + call.credential());
        }
        for (Map.Entry<String, String> scope : SCOPES.entrySet()) {
            if (call.line().contains(scope.getKey())
                    && !grant.scopes().contains("all-apis")
                    && !grant.scopes().contains(scope.getValue())) {
                return Reply.error(403, "", "Provided OAuth token does not have required scopes: " + scope.getValue());
            }
        }
        if (call.line().equals("GET /api/2.0/preview/scim/v2/Me")) {
            return Reply.ok(Map.of("id", "1", "userName", grant.user(), "active", true));
        }
        return call.line().contains(" /api/2.0/sql/statements") ? warehouse.answer(call) : assets.answer(call);
    }

    /** The first token is due for renewal at once, and ends when the second is issued. */
    private Reply signIn(Call call) {
        String expected = Base64.getEncoder().encodeToString((CLIENT_ID + ":" + CLIENT_SECRET).getBytes(UTF_8));
        if (!call.credential().equals(expected) || !call.body().contains("grant_type=client_credentials")) {
            return new Reply(401, Map.of("error", "invalid_client"), Map.of());
        }
        int serial = issued.incrementAndGet();
        expire("app-" + SECRET + (serial - 1));
        grant("app-" + SECRET + serial, CLIENT_ID, "all-apis");
        return Reply.ok(Map.of(
                "access_token",
                "app-" + SECRET + serial,
                "token_type",
                "Bearer",
                "expires_in",
                serial == 1 ? 1 : 3600));
    }
}
