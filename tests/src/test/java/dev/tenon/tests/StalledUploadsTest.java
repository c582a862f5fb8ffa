package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A client whose bodies never arrive holds a thread with each, and must leave some for the others. */
@Timeout(50)
class StalledUploadsTest {
    private final Launch launch = Launch.desk().jvm("-Dcalls=2").jvm("-Didle=600000");
    private final List<Socket> stalled = new ArrayList<>();

    @AfterEach
    void hangUp() throws IOException {
        for (Socket socket : stalled) {
            socket.close();
        }
    }

    /** Starts more uploads as Alice than the server has threads, and returns a refusal that one of them gets. */
    private String stall(Remote server, String path) throws Exception {
        for (int i = 0; i < 700; i++) {
            stalled.add(server.raw("POST " + path + " HTTP/1.1\r\nHost: localhost\r\nX-User: alice\r\n"
                    + "Content-Type: application/json\r\nContent-Length: 9\r\n\r\n{"));
        }
        while (true) {
            for (Socket socket : stalled) {
                if (socket.getInputStream().available() > 0) {
                    return new String(socket.getInputStream().readNBytes(12), UTF_8);
                }
            }
            Thread.sleep(10);
        }
    }

    /** A body of unknown length always counts as an upload. */
    private static int pingInChunks(Remote server, String path, String user) throws Exception {
        String ping = new Web(server.base, Client.HANDSHAKE).body("ping", "{}");
        return Web.send(Web.posting(server.base.resolve(path), "", "X-User", user)
                        .POST(BodyPublishers.fromPublisher(BodyPublishers.ofString(ping)))
                        .build())
                .status();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/mcp", "/upload"})
    void otherCallersStillUpload(String path) throws Exception {
        try (Remote server = new Remote(launch.jvm("-Dplatform=true"))) {
            assertThat(stall(server, path)).isEqualTo("HTTP/1.1 429");

            assertThat(pingInChunks(server, path, "bob")).isEqualTo(200);
        }
    }

    @Test
    void amongOneCallersClientsAWholeRequestGetsThroughAndSlotsComeBack() throws Exception {
        try (Remote server = Remote.streamable(launch)) {
            Web web = new Web(server.base, Client.MODERN);
            assertThat(stall(server, "/mcp")).isEqualTo("HTTP/1.1 503");

            assertThat(server.get("/health").status()).isEqualTo(200);
            try (Socket whole = server.raw(web.rawText("tools/call", "{name:'echo',arguments:{text:'a'}}"))) {
                assertThat(new String(whole.getInputStream().readNBytes(12), UTF_8))
                        .isEqualTo("HTTP/1.1 200");
            }

            hangUp();
            while (pingInChunks(server, "/mcp", "alice") != 200) {
                Thread.sleep(10);
            }
        }
    }
}
