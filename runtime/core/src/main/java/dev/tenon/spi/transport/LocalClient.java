package dev.tenon.spi.transport;

import static java.util.Objects.requireNonNull;

import dev.tenon.Caller;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ClientProfile;
import dev.tenon.spi.protocol.ProtocolVersion;
import dev.tenon.spi.protocol.Sender;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes requests from inside the process, at the newest revision and through the same bytes as any client. */
public final class LocalClient {
    private static final Sender SENDER = new Sender(Caller.LOCAL, Sender.Channel.COMMAND_LINE, Map.of(), false, false);

    private final Connection connection;
    private final AtomicInteger lastId = new AtomicInteger();

    public LocalClient(Connection connection) {
        this.connection = connection;
    }

    /** Runs a request on this thread, and returns the whole response. */
    public JsonObject request(String method, Map<String, ?> params, Consumer<JsonObject> notifications) {
        return request(method, params, Map.of(), notifications);
    }

    /** The same, from a client that declares these capabilities. */
    public JsonObject request(
            String method, Map<String, ?> params, Map<String, ?> capabilities, Consumer<JsonObject> notifications) {
        int id = lastId.incrementAndGet();
        JsonObject meta = new JsonObject()
                .set(ProtocolVersion.META_KEY, ProtocolVersion.latest().date())
                .set("io.modelcontextprotocol/clientCapabilities", capabilities)
                .set(ClientProfile.LOG_LEVEL_KEY, "info")
                .set("progressToken", id);
        byte[] request = Json.write(new JsonObject()
                .set("jsonrpc", "2.0")
                .set("id", id)
                .set("method", method)
                .set("params", new JsonObject().setAll(params).set("_meta", meta)));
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
                .receiveForThisThread(IncomingMessage.parse(ByteBuffer.wrap(request)), SENDER, replies)
                .forEach(Runnable::run);
        return parse(response.join());
    }

    private static JsonObject parse(byte[] message) {
        return JsonObject.from(Json.parse(message, 0, message.length));
    }
}
