package dev.tenon.internal.connection;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.engine.Engine;
import dev.tenon.internal.engine.LogLevels;
import dev.tenon.internal.engine.Peer;
import dev.tenon.internal.json.Json;
import dev.tenon.internal.json.Trees;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes requests from inside the process, at the newest revision and through the same bytes as any client. */
public final class LocalClient {
    private final Connection connection;
    private final AtomicInteger lastId = new AtomicInteger();

    public LocalClient(Connection connection) {
        this.connection = connection;
    }

    /** Runs a request on this thread, and returns the whole response. */
    public Map<String, Object> request(
            String method, Map<String, Object> params, Consumer<Map<String, Object>> notifications) {
        int id = lastId.incrementAndGet();
        Map<String, Object> completed = new LinkedHashMap<>(params);
        completed.put("_meta", Engine.withClient(Map.of("progressToken", id, LogLevels.META_KEY, "info"), Map.of()));
        byte[] request = Trees.write(Trees.object("jsonrpc", "2.0", "id", id, "method", method, "params", completed));

        CompletableFuture<byte[]> response = new CompletableFuture<>();
        Replies replies = new Replies() {
            @Override
            public void send(byte[] message) {
                notifications.accept(parse(message));
            }

            @Override
            public void finish(byte @Nullable [] answer) {
                response.complete(requireNonNull(answer));
            }
        };
        connection
                .receive(Incoming.parse(ByteBuffer.wrap(request)), Peer.IN_PROCESS, replies)
                .forEach(Runnable::run);
        return parse(response.join());
    }

    private static Map<String, Object> parse(byte[] message) {
        return Trees.members(Json.parse(message, 0, message.length));
    }
}
