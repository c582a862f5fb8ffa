package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest;
import org.junit.jupiter.api.Test;

/** What bounds a server on HTTP, and what still gets through at a bound. */
class HttpLimitsTest {

    @Test
    void callsAndStreamsAreBoundedButCancellationGetsThrough() throws Exception {
        try (Remote server = Remote.streamable(Launch.desk().jvm("-Dcalls=1").jvm("-Dstreams=1"))) {
            Web web = server.connect(Client.HANDSHAKE);
            Web.Reply held = web.startAndAwait("hold");
            assertThat(web.listen().status()).isEqualTo(200);

            Web other = server.connect(Client.HANDSHAKE);
            assertThat(other.call("echo", "{text:'a'}").status()).isEqualTo(503);
            assertThat(other.listen().header("Retry-After")).isEqualTo("1");
            web.tell("method:'notifications/cancelled',params:{requestId:1}");
            assertThat(held.event()).isNull();
            assertThat(other.call("echo", "{text:'a'}").resultText()).isEqualTo("a");
        }
    }

    @Test
    void aClientThatWaitsForEachAnswerNeedsOnlyOneSlot() throws Exception {
        try (Remote server = Remote.streamable(Launch.desk().jvm("-Dcalls=1"))) {
            Web web = server.connect(Client.MODERN);
            for (int i = 0; i < 200; i++) {
                assertThat(web.call("echo", "{text:'a'}").status()).isEqualTo(200);
            }
        }
    }

    @Test
    void largestLimitsStillServe() throws Exception {
        try (Remote server = Remote.streamable(
                Launch.desk().jvm("-Dcalls=" + Integer.MAX_VALUE).jvm("-Dstreams=" + Integer.MAX_VALUE))) {
            assertThat(server.connect(Client.MODERN).call("echo", "{text:'a'}").resultText())
                    .isEqualTo("a");
        }
    }

    @Test
    void oneCallerCannotTakeEverySlot() throws Exception {
        try (Remote server =
                new Remote(Launch.desk().jvm("-Dplatform=true").jvm("-Dcalls=2").jvm("-Dstreams=2"))) {
            Web alice = server.connect(Client.MODERN, "X-User", "alice");
            Web bob = server.connect(Client.MODERN, "X-User", "bob");
            try (Web.Reply held = alice.startAndAwait("hold");
                    Web.Reply stream = alice.listen()) {
                assertThat(alice.call("echo", "{text:'a'}").status()).isEqualTo(429);
                assertThat(alice.start("subscriptions/listen", "{notifications:{}}")
                                .status())
                        .isEqualTo(429);

                bob.listen().close();
                assertThat(bob.call("release", "{}").status()).isEqualTo(200);
                assertThat(held.resultText()).isEqualTo("released");
                assertThat(stream.status()).isEqualTo(200);
            }
        }
    }

    @Test
    void streamsCountAgainstTheBodiesHeldButSmallRequestsGetThrough() throws Exception {
        // An eighth of this heap is less than the least budget, 16 MiB.
        try (Remote server = Remote.streamable(Launch.desk().jvm("-Xmx128m"))) {
            Web web = server.connect(Client.MODERN);
            String listen = web.body("subscriptions/listen", "{notifications:{}}");
            HttpRequest large = web.prepare("subscriptions/listen", "{}")
                    .POST(HttpRequest.BodyPublishers.ofString(listen + " ".repeat((4 << 20) - listen.length())))
                    .build();
            for (int i = 0; i < 4; i++) {
                assertThat(Web.send(large).status()).isEqualTo(200);
            }

            assertThat(web.call("echo", "{text:'" + "a".repeat(300_000) + "'}").status())
                    .isEqualTo(503);
            server.child.awaitErr("holding too many large requests");
            assertThat(web.call("echo", "{text:'" + "a".repeat(20_000) + "'}").resultText())
                    .hasLength(20_000);
        }
    }

    @Test
    void oneCallersUnfinishedUploadsLeaveRoomForAnothersRequests() throws Exception {
        // The budget is 64 MiB, which these uploads would fill.
        try (Remote server = new Remote(Launch.desk().jvm("-Dplatform=true").jvm("-Xmx512m"));
                Sockets uploads = new Sockets()) {
            for (int i = 0; i < 4; i++) {
                Socket upload = uploads.add(server.raw("POST /mcp HTTP/1.1\r\nHost: localhost\r\nX-User: alice\r\n"
                        + "Content-Type: application/json\r\nContent-Length: " + (16 << 20) + "\r\n\r\n"));
                try {
                    upload.getOutputStream().write(new byte[(16 << 20) - 1]);
                } catch (IOException refused) {
                    server.child.awaitErr("Refused a request of \"alice\"");
                }
            }
            server.child.awaitErr("This caller has too many large requests");

            Web bob = server.connect(Client.MODERN, "X-User", "bob");
            for (int length : new int[] {20_000, 1 << 19}) {
                HttpRequest padded = bob.prepare("tools/list", "{}")
                        .POST(HttpRequest.BodyPublishers.ofString(bob.body("tools/list", "{}") + " ".repeat(length)))
                        .build();
                assertThat(Web.send(padded).status()).isEqualTo(200);
            }
        }
    }

    @Test
    void oneCallersSessionsDoNotEraseAnothersSubscription() throws Exception {
        try (Remote server = new Remote(Launch.desk().jvm("-Dplatform=true"))) {
            String subscription = "{uri:'desk://NEW/1'}";
            Web bob = server.connect(Client.HANDSHAKE, "X-User", "bob");
            bob.start("resources/subscribe", subscription).next();
            for (int i = 0; i < 1001; i++) {
                server.connect(Client.HANDSHAKE, "X-User", "alice")
                        .start("resources/subscribe", subscription)
                        .next();
            }
            server.child.awaitErr("longest idle session of \"alice\"");

            try (Web.Reply stream = bob.listen()) {
                bob.call("touch", subscription).next();
                assertThat(stream.next().at("/params/uri").asString()).isEqualTo("desk://NEW/1");
            }
        }
    }

    @Test
    void stalledClientsTimeOutButQuietCallsDoNot() throws Exception {
        try (Remote server = Remote.streamable(Launch.desk().jvm("-Didle=1500"));
                Web.Reply quiet = server.connect(Client.MODERN).startAndAwait("hold");
                Socket idle = server.raw("");
                Socket stalled = server.raw(
                        "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n{");
                Socket trickling = server.raw("GET /health HTTP/1.1\r\nX-Slow: ")) {
            assertThrows(IOException.class, () -> {
                for (int i = 0; i < 300; i++) {
                    trickling.getOutputStream().write('a');
                    Thread.sleep(100);
                }
            });
            assertThat(idle.getInputStream().read()).isEqualTo(-1);
            assertThat(new String(stalled.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 408");

            server.connect(Client.MODERN).call("release", "{}").next();
            assertThat(quiet.resultText()).isEqualTo("released");
        }
    }
}
