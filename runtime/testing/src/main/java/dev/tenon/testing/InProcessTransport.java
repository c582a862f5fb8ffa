package dev.tenon.testing;

import static java.util.Objects.requireNonNull;

import dev.tenon.Server;
import dev.tenon.spi.codec.Encoders;
import dev.tenon.spi.codec.FreeFormCodec;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.json.RawJson;
import dev.tenon.spi.protocol.Sender;
import dev.tenon.spi.server.ServerRuntime;
import dev.tenon.spi.transport.Connection;
import dev.tenon.spi.transport.IncomingMessage;
import dev.tenon.spi.transport.Replies;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A transport without a stream. It hands the connection bytes. */
final class InProcessTransport {
    private final ServerRuntime runtime;
    private final Connection connection;
    private final Sender sender;
    private final Duration timeout;

    InProcessTransport(Server server, Sender sender, Duration timeout) {
        this.runtime = server.unwrap(ServerRuntime.class);
        this.connection = runtime.connect(null);
        this.sender = sender;
        this.timeout = timeout;
    }

    /** Writes a test's value as the server would write it, and so with the server's naming, converters and mapper. */
    RawJson toJson(Object value) {
        return new RawJson(Encoders.toJson(value, FreeFormCodec.INSTANCE, runtime.codecs()));
    }

    /** Reads JSON as this tool or resource would read an argument, but passes over unknown properties. */
    <T> T fromJson(JsonNode json, Class<T> type, String nameOrUri) {
        @SuppressWarnings("unchecked") // Class.cast would refuse the box of a primitive.
        T value = (T) runtime.codecsOf(nameOrUri).readIgnoringUnknown(toJson(json), type);
        return requireNonNull(value);
    }

    /** Returns the place where all that the message causes arrives. */
    Inbox send(Map<String, ?> members) {
        JsonObject message = new JsonObject().set("jsonrpc", "2.0").setAll(members);
        Inbox inbox = new Inbox();
        connection.receive(IncomingMessage.parse(ByteBuffer.wrap(Json.write(message, this::toJson))), sender, inbox);
        return inbox;
    }

    void requireWithinTimeout(String subject, Duration silent) {
        if (silent.compareTo(timeout) > 0) {
            throw silence(subject);
        }
    }

    private AssertionError silence(String subject) {
        return new AssertionError(subject + " was silent for " + timeout.toMillis() + " ms, and was cancelled.");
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

        JsonObject next(String subject) {
            try {
                byte[] message = messages.poll(timeout.toMillis(), TimeUnit.MILLISECONDS);
                if (message == null) {
                    throw silence(subject);
                }
                return JsonObject.from(Json.parse(message, 0, message.length));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new AssertionError(subject + " was interrupted, and was cancelled.", e);
            }
        }
    }
}
