package dev.tenon.spring;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.spring.Application.basic;
import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.tenon.Caller;
import dev.tenon.Server;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spring.shop.Shop;
import dev.tenon.spring.shop.ShopApplication;
import dev.tenon.testing.TestClient;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** The starter in an application with Security, JPA, validation and Actuator. */
class SecuredApplicationTest {
    private static final String AUTHORIZATION = "Authorization";
    private static final String DENIED = "Access denied. The caller is not permitted to do this.";
    private static final String ITEMS = "{\"items\":[\"tea\"]}";

    private static Application shop;

    @BeforeAll
    static void start() {
        shop = Application.start(
                List.of(ShopApplication.class),
                "tenon.server=shop",
                "spring.aop.proxy-target-class=false",
                "management.endpoint.health.show-details=always");
        assertThat(shop.call("buy", "{'id':1,'items':['tea']}", AUTHORIZATION, basic("admin")))
                .isEqualTo("Done");
    }

    @AfterAll
    static void stop() {
        shop.close();
    }

    @Test
    void thePrincipalAndItsAuthoritiesAreTheCaller() {
        assertThat(shop.call("who_am_i", "{}", AUTHORIZATION, basic("ada"))).isEqualTo("ada [ROLE_ADA] null false");
        assertThat(shop.call("who_am_i", "{}", AUTHORIZATION, "Bearer read.ROLE_ADMIN"))
                .isEqualTo("robot [SCOPE_ROLE_ADMIN, SCOPE_read, read] blue true");
        assertThat(shop.call("scoped", "{}", AUTHORIZATION, "Bearer read")).isEqualTo("read");
        assertThat(shop.call("scoped", "{}", AUTHORIZATION, "Bearer write")).isEqualTo("HTTP 403");
        assertThat(shop.call("who_am_i", "{}")).isEqualTo("HTTP 401");
    }

    @Test
    void aTaskOutlivesItsRequestWithItsSecurityAndPersistenceContexts() throws InterruptedException {
        String id = shop.withTasks(
                        "tools/call",
                        "purchase_in_task",
                        "'name':'purchase_in_task','arguments':{'id':1}",
                        basic("admin"))
                .requireText("taskId");
        shop.context().getBean(Shop.class).tasksReleased().release();

        JsonObject task;
        do {
            Thread.sleep(20);
            task = shop.withTasks("tasks/get", id, "'taskId':'" + id + "'", basic("admin"));
        } while (task.requireText("status").equals("working"));
        assertThat(task.object("result").objects("content").get(0).text("text")).isEqualTo(ITEMS);
    }

    @Test
    void aDenialReadsAsOne() {
        assertThat(shop.call("buy", "{'id':2,'items':[]}", AUTHORIZATION, basic("ada")))
                .isEqualTo("error: " + DENIED);
        assertThat(shop.post("resources/read", "{'uri':'shop://purchases'}", AUTHORIZATION, basic("ada"))
                        .body())
                .contains(DENIED);
        assertThat(shop.call("purchase", "{'id':2}", AUTHORIZATION, basic("ada")))
                .isEqualTo("error: Not found");
    }

    @Test
    void aClassThatIsNoBeanIsSecuredToo() {
        assertThat(shop.call("plain", "{}", AUTHORIZATION, basic("ada"))).isEqualTo("error: " + DENIED);
        assertThat(shop.call("plain", "{}", AUTHORIZATION, basic("admin"))).isEqualTo("plain");
    }

    @Test
    void lazyCollectionsLoadOnTheRequestsThreadAndOnAnother() {
        assertThat(shop.call("purchase", "{'id':1}", AUTHORIZATION, basic("ada")))
                .isEqualTo(ITEMS);
        assertThat(shop.call("purchase_in_time", "{'id':1}", AUTHORIZATION, basic("admin")))
                .isEqualTo(ITEMS);
        // The thread that has just served the administrator is idle, and takes this call.
        assertThat(shop.call("purchase_in_time", "{'id':1}", AUTHORIZATION, basic("ada")))
                .isEqualTo("error: " + DENIED);
    }

    /** An interceptor would keep the call on its thread, and so hide the fault. */
    @Test
    void lazyCollectionsLoadInAResultThatComesLater() {
        try (Application plain = Application.start(
                List.of(ShopApplication.class), "tenon.server=shop", "spring.profiles.active=unintercepted")) {
            plain.call("buy", "{'id':1,'items':['tea']}", AUTHORIZATION, basic("admin"));

            assertThat(plain.call("purchase_later", "{'id':1}", AUTHORIZATION, basic("ada")))
                    .isEqualTo(ITEMS);
        }
    }

    @Test
    void aCallKeepsItsCallerAndGetsAPersistenceContextAfterAQuestion() {
        String[] headers = {AUTHORIZATION, basic("admin"), "Mcp-Session-Id", shop.session(basic("admin"))};
        try (Stream<String> lines = Application.open(shop.request("/mcp", headers)
                        .POST(Application.message("tools/call", "{'name':'purchase_if_sure','arguments':{'id':1}}")))
                .body()) {
            Iterator<JsonObject> events = lines.filter(line -> line.startsWith("data: "))
                    .map(line -> JsonObject.from(Json.parse(line.substring(6))))
                    .iterator();
            Application.send(shop.request("/mcp", headers)
                    .POST(HttpRequest.BodyPublishers.ofString(Json.writeText(Map.of(
                            "jsonrpc",
                            "2.0",
                            "id",
                            events.next().get("id"),
                            "result",
                            Map.of("action", "accept", "content", Map.of("sure", true)))))));

            assertThat(Json.writeText(events.next().object("result").object("structuredContent")))
                    .isEqualTo(ITEMS);
        }
    }

    @Test
    void anAnswerFromAnotherThreadWaitsForTheFiltersHeaders() {
        HttpResponse<String> response =
                shop.post("tools/call", "{'name':'answer_late'}", AUTHORIZATION, "Bearer read", "X-Linger", "yes");

        assertThat(response.body()).contains("Done");
        assertThat(response.headers().allValues("X-Late")).containsExactly("yes");
        assertThat(response.headers().allValues("X-Content-Type-Options")).containsExactly("nosniff");
    }

    @Test
    void theApplicationsMapperValidatorAndInterceptorsApply() {
        assertThat(shop.call("account", "{}", AUTHORIZATION, basic("ada"))).isEqualTo("{\"owner\":\"ada\"}");
        assertThat(shop.call("visit", "{'name':'shop'}", AUTHORIZATION, basic("ada")))
                .isEqualTo("shop");
        assertThat(shop.call("visit", "{'name':'mall'}", AUTHORIZATION, basic("ada")))
                .contains("is another shop's name");
        assertThat(shop.call("account", "{}", AUTHORIZATION, basic("ada"), "X-Refuse", "yes"))
                .isEqualTo("error: outer saw that inner refused");
    }

    @Test
    void theHostAndOriginAreChecked() throws IOException {
        assertThat(shop.call("account", "{}", AUTHORIZATION, basic("ada"), "Origin", "https://pages.example"))
                .isEqualTo("HTTP 403");
        try (Socket socket = post("Host: rebound.example", Application.json("ping", "{}"))) {
            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 403");
        }
    }

    @Test
    void clientsThatHangUpLogNoWarning() throws Exception {
        ListAppender<ILoggingEvent> warnings = new ListAppender<>();
        warnings.start();
        Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
        root.addAppender(warnings);
        String modern =
                "'io.modelcontextprotocol/protocolVersion':'2026-07-28','io.modelcontextprotocol/clientCapabilities':{}";
        String modernHeaders = "Host: localhost\r\nMCP-Protocol-Version: 2026-07-28\r\nMcp-Method: ";
        try {
            hangUp(post(
                    modernHeaders + "subscriptions/listen",
                    Application.json(
                            "subscriptions/listen",
                            "{'notifications':{'toolsListChanged':true},'_meta':{" + modern + "}}")));
            hangUp(post(
                    modernHeaders + "tools/call\r\nMcp-Name: keep_waiting",
                    Application.json(
                            "tools/call", "{'name':'keep_waiting','_meta':{'progressToken':1," + modern + "}}")));
            hangUp(post(
                    "Host: localhost",
                    Application.json("tools/call", "{'name':'keep_waiting','_meta':{'progressToken':1}}")));

            assertThat(shop.context().getBean(Shop.class).endedWaits().tryAcquire(2, 1, TimeUnit.MINUTES))
                    .isTrue();
            assertThat(shop.call("who_am_i", "{}", AUTHORIZATION, basic("ada"))).startsWith("ada");
            assertThat(warnings.list).isEmpty();
        } finally {
            root.detachAppender(warnings);
        }
    }

    private static Socket post(String headers, String body) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), shop.port());
        socket.setSoTimeout(60_000);
        socket.getOutputStream()
                .write(("POST /mcp HTTP/1.1\r\n" + headers + "\r\nAuthorization: " + basic("ada")
                                + "\r\nContent-Type: application/json\r\nAccept: application/json, text/event-stream\r\nContent-Length: "
                                + body.length() + "\r\n\r\n" + body)
                        .getBytes(UTF_8));
        return socket;
    }

    private static void hangUp(Socket socket) throws IOException {
        try (socket) {
            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 200");
            socket.setSoLinger(true, 0);
        }
    }

    @Test
    void actuatorHasTheServersHealthAndCalls() {
        shop.call("visit", "{'name':'x'}", AUTHORIZATION, basic("ada"));
        shop.call("who_am_i", "{}", AUTHORIZATION, basic("ada"));

        JsonObject health = JsonObject.from(Json.parse(
                Application.send(shop.request("/actuator/health/mcp")).body()));
        assertThat(health.text("status")).isEqualTo("UP");
        assertThat(health.object("details").text("server")).isEqualTo("shop");
        MeterRegistry meters = shop.context().getBean(MeterRegistry.class);
        assertThat(meters.get("mcp.server.operation")
                        .tags("mcp.method.name", "tools/call", "gen_ai.tool.name", "visit", "error.type", "tool_error")
                        .timer()
                        .count())
                .isAtLeast(1);
        assertThat(meters.get("mcp.server.operation")
                        .tags("gen_ai.tool.name", "who_am_i", "error.type", "none")
                        .timer()
                        .count())
                .isAtLeast(1);
    }

    @Test
    void theTestClientCallsTheServerBeanAsTheCallerItNamesAndLeavesItOpen() {
        Server server = shop.context().getBean(Server.class);

        try (TestClient reader = TestClient.builder()
                .caller(Caller.of("ada").withScopes(List.of("read")))
                .connect(server)) {

            assertThat(reader.call("scoped").text()).isEqualTo("read");
            assertThat(reader.call("plain").error()).isEqualTo(DENIED);
        }
        assertThat(shop.call("who_am_i", "{}", AUTHORIZATION, basic("ada"))).startsWith("ada");
    }
}
