package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.tests.BusyRemote.awaitCount;
import static dev.tenon.tests.BusyRemote.launch;
import static dev.tenon.tests.BusyRemote.release;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.net.Socket;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Many calls, and calls that never return, over HTTP. */
@Tag("slow")
class HttpLoadTest {
    /** Fewer than may run at once, since each call has a thread until it returns its stage. */
    private static final int WAVE = 1000;

    private static final String LATER = "{name:'later'}";

    /** An older client's requests need ids of their own, unless they have no session. */
    private static String sessionless(Remote server, String revision, String params) {
        return new Web(server.base, revision).rawText("tools/call", params);
    }

    @ParameterizedTest
    @ValueSource(strings = {Client.MODERN, Client.HANDSHAKE})
    void thousandClientsHaveACallRunningAtOnce(String revision) throws Exception {
        try (Remote server = new Remote(launch());
                Sockets clients = new Sockets()) {
            for (int i = 0; i < 1000; i++) {
                clients.add(server.raw(
                        server.connect(revision).rawText("tools/call", "{name:'meet',arguments:{calls:1000}}")));
            }

            clients.expectOnEach("\"met\"");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {Client.MODERN, Client.HANDSHAKE})
    void tenThousandStagesWaitOnOneConnectionIn256Megabytes(String revision) throws Exception {
        try (Remote server = new Remote(launch().jvm("-Xmx256m"));
                Http2Socket client = new Http2Socket(server)) {
            String call = sessionless(server, revision, LATER);
            List<Integer> streams = new ArrayList<>();
            while (streams.size() < 10_000) {
                streams.add(client.post(call));
                if (streams.size() % WAVE == 0) {
                    awaitCount(server, "waiting", streams.size());
                }
            }
            release(server);

            for (int stream : streams) {
                client.expect(stream, "\"released\"");
            }
        }
    }

    @Test
    void tenThousandConnectionsOutlastAHeartbeatIn256MegabytesAndAHangUpAmongThemIsNoticed() throws Exception {
        assumeTrue(
                ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
                        && system.getMaxFileDescriptorCount() > 12_000,
                "Needs 12,000 file descriptors");
        try (Remote server = new Remote(launch().jvm("-Xmx256m"));
                Sockets clients = new Sockets()) {
            String call = sessionless(server, Client.MODERN, LATER);
            for (int count = 1; count <= 10_000; count++) {
                clients.add(server.raw(call));
                if (count % WAVE == 0) {
                    awaitCount(server, "waiting", count);
                }
            }
            clients.expectOnEach(":\n\n");

            server.connect(Client.MODERN).startAndAwait("hang").close();
            awaitCount(server, "abandoned", 1);

            release(server);
            clients.expectOnEach("\"released\"");
        }
    }

    @Test
    void largeResultOnAStreamArrivesInLargeChunks() throws Exception {
        String params = "{name:'large_after_progress',_meta:{progressToken:1}}";
        try (Remote server = new Remote(launch());
                Socket client = server.raw(sessionless(server, Client.MODERN, params))) {
            String response = Sockets.readUntil(client, "\r\n0\r\n\r\n");

            assertThat(response.contains("notifications/progress")).isTrue();
            assertThat(response.length()).isGreaterThan(1 << 20);
            // Each chunk takes two lines: its size and its data.
            assertThat(response.lines().count() / 2).isLessThan(200);
        }
    }

    @Test
    void openQuestionsOfOlderClientsHoldNoSlot() throws Exception {
        try (Remote server = new Remote(launch().env("MCP_MAX_CALLS", "8"))) {
            Map<Web, Web.Reply> calls = new LinkedHashMap<>();
            Map<Web, JsonNode> questions = new LinkedHashMap<>();
            while (calls.size() < 300) {
                Web web = server.connect(Client.HANDSHAKE);
                Web.Reply call = web.call("ask", "{}");
                calls.put(web, call);
                questions.put(web, call.next().required("id"));
            }
            assertThat(server.connect(Client.MODERN).call("echo", "{text:'a'}").resultText())
                    .isEqualTo("a");

            for (Map.Entry<Web, JsonNode> question : questions.entrySet()) {
                question.getKey()
                        .tell("id:" + question.getValue()
                                + ",result:{role:'assistant',model:'m',content:{type:'text',text:'fine'}}");
            }
            for (Web.Reply call : calls.values()) {
                assertThat(call.resultText()).isEqualTo("fine");
            }
        }
    }

    /** How a client gives up on a call. */
    enum Leaving {
        MODERN_HANGS_UP,
        OLDER_CANCELS,
        OLDER_HANGS_UP
    }

    private static void abandon(Remote server, Leaving how, int calls) throws Exception {
        for (int i = 0; i < calls; i++) {
            Web web = server.connect(how == Leaving.MODERN_HANGS_UP ? Client.MODERN : Client.HANDSHAKE);
            Web.Reply call = web.startAndAwait("hang");
            if (how == Leaving.OLDER_CANCELS) {
                web.tell("method:'notifications/cancelled',params:{requestId:1}");
            }
            call.close();
        }
    }

    @ParameterizedTest
    @EnumSource(Leaving.class)
    void abandonedCallsLeaveRoomAndHealthFailsOnlyWhileNoCallCanRun(Leaving how) throws Exception {
        try (Remote server = new Remote(launch().env("MCP_MAX_CALLS", "4"))) {
            Web web = server.connect(Client.MODERN);
            abandon(server, how, 4);
            awaitCount(server, "abandoned", 4);
            abandon(server, how, 3);
            awaitCount(server, "abandoned", 7);
            assertThat(server.get("/health").status()).isEqualTo(200);
            assertThat(web.call("echo", "{text:'a'}").resultText()).isEqualTo("a");
            awaitCount(server, "running", 0);

            abandon(server, how, 1);
            awaitCount(server, "abandoned", 8);
            assertThat(server.get("/health").status()).isEqualTo(503);
            assertThat(web.call("echo", "{text:'a'}").status()).isEqualTo(503);
            server.child.awaitErr("Refused tools/call");

            release(server);
            awaitCount(server, "abandoned", 0);
            assertThat(server.get("/health").status()).isEqualTo(200);
            assertThat(web.call("echo", "{text:'a'}").resultText()).isEqualTo("a");
        }
    }

    @Test
    void serverThatIsOnlyFullIsHealthyAndLogsFewOfItsRefusals() throws Exception {
        try (Remote server = new Remote(launch().env("MCP_MAX_CALLS", "1"))) {
            Web web = server.connect(Client.MODERN);
            Web.Reply held = web.startAndAwait("hang");
            for (int i = 0; i < 50; i++) {
                assertThat(web.call("echo", "{text:'a'}").status()).isEqualTo(503);
            }
            assertThat(server.get("/health").status()).isEqualTo(200);
            release(server);
            assertThat(held.resultText()).isEqualTo("released");

            server.child.terminate();
            assertThat(server.child.outcome().err().lines().filter(line -> line.contains("Refused tools/call")))
                    .hasSize(5);
        }
    }

    @Test
    void stagesThatOlderClientsHungUpOnGoOnUpToABound() throws Exception {
        // One caller's share.
        int bound = 4096;
        try (Remote server = new Remote(launch().jvm("-Dplatform=true"))) {
            String call = new Web(server.base, Client.HANDSHAKE, "X-User", "ann").rawText("tools/call", LATER);
            try (Http2Socket client = new Http2Socket(server)) {
                for (int count = 1; count <= 5000; count++) {
                    client.post(call);
                    if (count % (WAVE / 2) == 0) {
                        awaitCount(server, "waiting", count);
                    }
                }
            }

            awaitCount(server, "waiting", bound);
            server.child.awaitErr("whose client hung up");
        }
    }
}
