package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.http.auth.OAuth;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How a server on HTTP starts and stops. */
class HttpLifecycleTest {
    private static void assertRefusesToStart(Launch launch, String reason, String... args) throws IOException {
        Child.Outcome outcome = launch.env("MCP_TRANSPORT", "streamable-http").run(args);
        assertThat(outcome.err()).contains(reason);
        assertThat(outcome.exitCode()).isEqualTo(2);
    }

    @Test
    void unsafeOrUnclearSettingsRefuseToStart() throws IOException {
        assertRefusesToStart(Launch.desk(), "--allow-unauthenticated", "--host", "0.0.0.0");
        assertRefusesToStart(Launch.desk().env("MCP_AUTH_TOKEN", " "), "MCP_AUTH_TOKEN is empty");
        assertRefusesToStart(Launch.desk().jvm("-Dplatform=true").env("MCP_AUTH_TOKEN", "t"), "only one of");
        assertRefusesToStart(Launch.desk().env("MCP_OAUTH_ISSUER", "https://localhost"), "MCP_OAUTH_RESOURCE");
        assertRefusesToStart(Launch.desk().env("MCP_STATE_KEY", "short"), "at least 32");
        assertRefusesToStart(Launch.desk().jvm("-Dorigin=*"), "An allowed origin is a scheme and a host");
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertRefusesToStart(Launch.desk(), "already in use", "--port", Integer.toString(taken.getLocalPort()));
        }
    }

    @Test
    void audienceThatFailedToLoadIsRefused() {
        OAuth oauth = OAuth.of("http://localhost", "http://localhost/mcp");

        assertThat(assertThrows(NullPointerException.class, () -> oauth.withAudience(null)))
                .hasMessageThat()
                .isEqualTo("audience");
    }

    @Test
    void flagAllowsEveryInterface() throws Exception {
        try (Remote server = new Remote(
                Launch.desk(), "--transport", "streamable-http", "--host", "0.0.0.0", "--allow-unauthenticated")) {
            assertThat(server.get("/health").status()).isEqualTo(200);
            assertThat(server.child.err()).contains("Anyone who can reach 0.0.0.0");
        }
    }

    @Test
    void variableWinsOverTheTransportInCode() throws IOException {
        try (Client client = Launch.desk()
                .jvm("-Dplatform=true")
                .env("MCP_TRANSPORT", "stdio")
                .connect()) {
            client.assertServing();
        }
    }

    @Test
    void sigtermFinishesCallsAndEndsStreams() throws Exception {
        try (Remote server = Remote.streamable(Launch.desk().env("MCP_SHUTDOWN_SECONDS", "600"))) {
            Web web = server.connect(Client.MODERN);
            web.call("release", "{}").next();
            Web.Reply changes = web.listen();
            Web.Reply notices = server.connect(Client.HANDSHAKE).listen();
            Web.Reply call = web.startAndAwait("linger");
            server.child.terminate();

            assertThat(changes.next().at("/result/resultType").asString()).isEqualTo("complete");
            assertThat(call.resultText()).isEqualTo("lingered");
            assertThat(call.event()).isNull();
            assertThat(notices.event()).isNull();
            assertThat(server.child.outcome().err()).endsWith("gates closed\n");
        }
    }

    @Test
    void callCutOffBehindAClientThatDoesNotReadGetsAnError() throws Exception {
        try (Remote server = Remote.streamable(Launch.desk().env("MCP_SHUTDOWN_SECONDS", "0"));
                Web.Reply unread = server.connect(Client.HANDSHAKE).call("flood", "{}")) {
            assertThat(unread.status()).isEqualTo(200);
            // The calls are answered in no set order, so some of these come after the one that blocks.
            List<Socket> calls = new ArrayList<>();
            for (int i = 0; i < 20; i++) {
                calls.add(server.raw(server.connect(Client.MODERN)
                        .rawText("tools/call", "{name:'silent',arguments:{tag:'call" + i + "'}}")));
                server.child.awaitErr("call" + i + " began");
            }

            server.child.terminate();

            for (Socket call : calls) {
                try (call) {
                    assertThat(new String(call.getInputStream().readAllBytes(), UTF_8))
                            .containsMatch("\"id\":1.*The server stopped before the request finished");
                }
            }
        }
    }
}
