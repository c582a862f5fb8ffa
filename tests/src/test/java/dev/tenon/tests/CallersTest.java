package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A token, an authenticator, and the walls between callers. */
class CallersTest {
    private static final String YES = "{action:'accept',content:{ok:true}}";

    private static Remote server;

    @BeforeAll
    static void start() throws Exception {
        server = new Remote(Launch.desk().jvm("-Dplatform=true"), "--transport", "sse");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    /** Returns Bob, with the session id that he has got hold of. */
    private static Web bobAs(Web alice) {
        Web bob = new Web(server.base, Client.HANDSHAKE, "X-User", "bob");
        bob.sessionId = alice.sessionId;
        return bob;
    }

    @Test
    void tokenGuardsEveryEndpointButHealthAndPublicRoutes() throws Exception {
        try (Remote guarded = new Remote(
                Launch.desk().env("MCP_AUTH_TOKEN", "Sesame\n").env("MCP_SCOPES", "desk:write"),
                "--transport",
                "sse",
                "--host",
                "0.0.0.0")) {
            assertThat(guarded.connect(Client.MODERN, "Authorization", "bearer Sesame")
                            .call("shred", "{}")
                            .resultText())
                    .isEqualTo("shredded");
            for (String wrong : List.of("Bearer sesame", "Bearer Sesam", "Bearer", "Basic Sesame")) {
                for (String path : List.of("/mcp", "/sse", "/messages", "/me")) {
                    Web.Reply reply = guarded.get(path, "Authorization", wrong);
                    assertThat(reply.status()).isEqualTo(401);
                    assertThat(reply.header("WWW-Authenticate")).startsWith("Bearer ");
                }
            }
            assertThat(guarded.get("/health").status()).isEqualTo(200);
            assertThat(guarded.get("/").text()).isEqualTo("hello anonymous");
            assertThat(guarded.child.err()).doesNotContain("Sesame");
        }
    }

    @Test
    void routesKnowTheCaller() throws Exception {
        assertThat(server.get("/me/x", "X-User", "alice").text()).isEqualTo("alice");
        assertThat(server.get("/", "X-User", "alice").text()).isEqualTo("hello alice");
        assertThat(server.get("/me/x").status()).isEqualTo(401);
        assertThat(server.post("/me", "").header("Allow")).isEqualTo("GET");
    }

    @Test
    void onlyTheOwnerAnswersOrCancels() throws Exception {
        Web alice = server.connect(Client.HANDSHAKE, "X-User", "alice");
        Web bob = bobAs(alice);
        Web.Reply call = alice.call("delete", "{}");
        JsonNode id = call.next().required("id");
        bob.tell("id:" + id + ",result:" + YES);
        bob.tell("method:'notifications/cancelled',params:{requestId:1}");
        assertThat(bob.call("whoami", "{}").resultText()).isEqualTo("bob -");
        alice.tell("id:" + id + ",result:{action:'decline'}");

        assertThat(call.resultText()).isEqualTo("Declined");
    }

    @Test
    void stateOpensOnlyForItsCaller() throws Exception {
        Web alice = server.connect(Client.MODERN, "X-User", "alice");
        String retry = "{name:'delete',inputResponses:{confirm:" + YES + "},requestState:"
                + alice.call("delete", "{}").next().at("/result/requestState") + "}";

        assertThat(server.connect(Client.MODERN, "X-User", "bob")
                        .start("tools/call", retry)
                        .status())
                .isEqualTo(400);
        assertThat(alice.start("tools/call", retry).resultText()).isEqualTo("deleted 3");
    }

    @Test
    void streamsCarryOnlyTheirCallersNotices() throws Exception {
        Web alice = server.connect(Client.HANDSHAKE, "X-User", "alice");
        try (Web.Reply hers = alice.listen("desk://NEW/a");
                Web.Reply stolen = bobAs(alice).listen();
                Web.Reply his = server.connect(Client.MODERN, "X-User", "bob").listen("desk://NEW/b")) {
            alice.call("touch", "{uri:'desk://NEW/a'}").next();
            alice.call("touch", "{uri:'desk://NEW/b',only:'alice'}").next();
            server.post("/announce", "");

            assertThat(hers.next().at("/params/uri").asString()).isEqualTo("desk://NEW/a");
            assertThat(stolen.next().path("method").asString()).isEqualTo("notifications/tools/list_changed");
            assertThat(his.next().path("method").asString()).isEqualTo("notifications/tools/list_changed");
        }
    }

    @Test
    void sseSessionBelongsToItsCaller() throws Exception {
        try (Web.Reply stream = server.get("/sse", "X-User", "alice")) {
            String path = stream.event();
            String ping = new Web(server.base, Client.HANDSHAKE).body("ping", "{}");

            assertThat(server.post(path, ping, "X-User", "bob").status()).isEqualTo(404);
            assertThat(server.post(path, ping, "X-User", "alice").status()).isEqualTo(202);
        }
    }

    @Test
    void twoHundredClientsEachGetTheirOwnAnswers() throws Exception {
        int clients = 200;
        CountDownLatch asked = new CountDownLatch(clients);
        List<Callable<Void>> work = new ArrayList<>();
        for (int i = 0; i < clients; i++) {
            String user = "user" + i;
            String revision = i % 2 == 0 ? Client.HANDSHAKE : Client.MODERN;
            work.add(() -> {
                Web web = server.connect(revision, "X-User", user, "X-Note", "note-" + user);
                Web.Reply call = web.call("swallow", "{}");
                JsonNode question = call.next();
                asked.countDown();
                asked.await();
                String answer = "{action:'accept',content:{word:'" + user + "'}}";
                if (revision.equals(Client.MODERN)) {
                    call = web.start(
                            "tools/call",
                            "{name:'swallow',inputResponses:{word:" + answer + "},requestState:"
                                    + question.at("/result/requestState") + "}");
                } else {
                    web.tell("id:" + question.required("id") + ",result:" + answer);
                }
                assertThat(call.resultText()).isEqualTo(user);
                call.text();
                for (int round = 0; round < 5; round++) {
                    assertThat(web.call("whoami", "{}").resultText()).isEqualTo(user + " note-" + user);
                    assertThat(web.call("echo", "{text:'" + user + round + "'}").resultText())
                            .isEqualTo(user + round);
                }
                return null;
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(clients);
        try {
            for (Future<Void> done : threads.invokeAll(work, 1, TimeUnit.MINUTES)) {
                done.get();
            }
        } finally {
            threads.shutdownNow();
        }
    }
}
