package dev.tenon.testing;

import dev.tenon.Server;
import dev.tenon.internal.connection.Connection;
import dev.tenon.internal.connection.Incoming;
import dev.tenon.internal.connection.Replies;
import dev.tenon.internal.engine.Peer;
import dev.tenon.internal.launch.AssembledServer;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** Stands where a transport does: it hands the connection bytes, and runs calls on threads of their own. */
final class Wire {
    static final JsonMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private final Connection connection;
    private final Peer peer;
    private final Duration timeout;

    Wire(Server server, Peer peer, Duration timeout) {
        this.connection = new Connection(((AssembledServer) server).engine(), null);
        this.peer = peer;
        this.timeout = timeout;
    }

    /** Returns the place where all that the message causes arrives. */
    Inbox send(Map<String, Object> members) {
        Map<String, Object> message = new LinkedHashMap<>(Map.of("jsonrpc", "2.0"));
        message.putAll(members);
        Inbox inbox = new Inbox();
        for (Runnable call :
                connection.receive(Incoming.parse(ByteBuffer.wrap(MAPPER.writeValueAsBytes(message))), peer, inbox)) {
            Thread thread = new Thread(call, "tenon-test-call");
            thread.setDaemon(true);
            thread.start();
        }
        return inbox;
    }

    final class Inbox implements Replies {
        private final BlockingQueue<byte[]> messages = new LinkedBlockingQueue<>();

        @Override
        public void send(byte[] message) {
            messages.add(message);
        }

        @Override
        public void finish(byte @Nullable [] answer) {
            if (answer != null) {
                messages.add(answer);
            }
        }

        JsonNode next(String subject) {
            try {
                byte[] message = messages.poll(timeout.toMillis(), TimeUnit.MILLISECONDS);
                if (message == null) {
                    throw new AssertionError(
                            subject + " was silent for " + timeout.toMillis() + " ms, and was cancelled.");
                }
                return MAPPER.readTree(message);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new AssertionError(subject + " was interrupted, and was cancelled.", e);
            }
        }
    }
}
