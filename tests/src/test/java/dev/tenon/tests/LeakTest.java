package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Clients that walk away leave nothing behind. */
class LeakTest {
    private static final int AT_ONCE = 100;

    private static void readUntil(Socket socket, String marker) throws IOException {
        StringBuilder seen = new StringBuilder();
        byte[] piece = new byte[4096];
        while (seen.indexOf(marker) < 0) {
            int count = socket.getInputStream().read(piece);
            assertWithMessage("%s", seen).that(count).isGreaterThan(0);
            seen.append(new String(piece, 0, count, UTF_8));
        }
        assertThat(seen.toString()).startsWith("HTTP/1.1 200");
    }

    private static void abandon(Remote server, int handshakes, int streams) throws Exception {
        String initialize =
                new Web(server.base, Client.HANDSHAKE).rawText("initialize", "{protocolVersion:'2025-11-25'}");
        for (int i = 0; i < handshakes; i++) {
            try (Socket socket = server.raw(initialize)) {
                readUntil(socket, "serverInfo");
            }
        }
        Web modern = server.connect(Client.MODERN);
        for (int dropped = 0; dropped < streams; dropped += AT_ONCE) {
            Map<Socket, String> open = new HashMap<>();
            while (open.size() < AT_ONCE) {
                Web older = server.connect(Client.HANDSHAKE);
                open.put(server.raw(modern.rawText("tools/call", "{name:'hold',_meta:{progressToken:1}}")), "progress");
                open.put(
                        server.raw(modern.rawText("subscriptions/listen", "{notifications:{toolsListChanged:true}}")),
                        "acknowledged");
                open.put(server.raw(older.rawText("tools/call", "{name:'delete'}")), "elicitation/create");
                open.put(
                        server.raw("GET /mcp HTTP/1.1\r\nHost: localhost\r\nMcp-Session-Id: " + older.sessionId
                                + "\r\n\r\n"),
                        ":\n\n");
                open.put(server.raw("GET /sse HTTP/1.1\r\nHost: localhost\r\n\r\n"), "endpoint");
            }
            for (Map.Entry<Socket, String> stream : open.entrySet()) {
                readUntil(stream.getKey(), stream.getValue());
                stream.getKey().close();
            }
        }
    }

    /** Asks until the server is back within a margin of a usage, which takes its idle timeout. */
    private static JsonNode settled(Remote server, JsonNode start) throws Exception {
        JsonNode usage = usage(server);
        for (int i = 0;
                i < 40 && !(within(usage, start, "threads", 3) && within(usage, start, "descriptors", 2));
                i++) {
            Thread.sleep(500);
            usage = usage(server);
        }
        return usage;
    }

    private static boolean within(JsonNode usage, JsonNode start, String measure, int margin) {
        return usage.required(measure).asLong() <= start.required(measure).asLong() + margin;
    }

    private static JsonNode usage(Remote server) throws Exception {
        return server.connect(Client.MODERN).call("usage", "{}").next().at("/result/structuredContent");
    }

    @Test
    void abandonedHandshakesAndDroppedStreamsLeaveNothing() throws Exception {
        try (Remote server = new Remote(
                Launch.desk().jvm("-Didle=2000").jvm("-Dcalls=1000").jvm("-XX:MarkSweepAlwaysCompactCount=1"),
                "--transport",
                "sse")) {
            JsonNode cold = usage(server);
            // Loads the classes and fills the buffer pools, which stay.
            abandon(server, 100, AT_ONCE);
            JsonNode before = settled(server, cold);

            abandon(server, 10_000, 1000);
            JsonNode after = settled(server, cold);

            String figures = "cold " + cold + ", warm " + before + ", after " + after;
            System.out.println(figures);
            assertWithMessage(figures).that(within(after, cold, "threads", 3)).isTrue();
            assertWithMessage(figures)
                    .that(within(after, cold, "descriptors", 2))
                    .isTrue();
            assertWithMessage(figures)
                    .that(within(after, before, "heap_kib", 1024))
                    .isTrue();
        }
    }
}
