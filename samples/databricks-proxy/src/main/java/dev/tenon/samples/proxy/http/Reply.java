package dev.tenon.samples.proxy.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.samples.databrickscli.Token;
import dev.tenon.samples.proxy.rpc.Message;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.http.HttpResponse;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An HTTP response whose body is still to be read. Closing it early closes the connection. */
public final class Reply implements AutoCloseable {
    private final HttpResponse<InputStream> response;
    private final @Nullable Token token;

    Reply(HttpResponse<InputStream> response, @Nullable Token token) {
        this.response = response;
        this.token = token;
    }

    public int status() {
        return response.statusCode();
    }

    public boolean isSuccess() {
        return status() / 100 == 2;
    }

    public boolean isStream() {
        return isSuccess() && is("text/event-stream");
    }

    public Optional<String> header(String name) {
        return response.headers().firstValue(name);
    }

    /**
     * Reads up to the first response, and hands on each request and notification before it.
     *
     * @return nothing when the body ends or breaks without a response
     */
    public Optional<Message> read(Cursor cursor, Consumer<Message> others) {
        try {
            if (isStream()) {
                return readEvents(cursor, others);
            }
            return is("application/json")
                    ? deliver(new String(response.body().readAllBytes(), UTF_8), others)
                    : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        try {
            response.body().close();
        } catch (IOException e) {
            // Nothing more is wanted from this connection.
        }
    }

    boolean is(String mediaType) {
        return header("Content-Type").orElse("").toLowerCase(Locale.ROOT).startsWith(mediaType);
    }

    private Optional<Message> readEvents(Cursor cursor, Consumer<Message> others) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(response.body(), UTF_8));
        StringBuilder data = new StringBuilder();
        String id = cursor.lastEventId();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.isEmpty()) {
                cursor.passed(id);
                Optional<Message> answer = deliver(data.toString(), others);
                if (answer.isPresent()) {
                    return answer;
                }
                data.setLength(0);
                continue;
            }
            String[] field = line.split(": ?", 2);
            String value = field.length == 2 ? field[1] : "";
            switch (field[0]) {
                case "data", "\uFEFFdata" -> data.append(value).append('\n');
                case "id" -> id = value;
                case "retry" -> cursor.retryAfter(value);
                default -> {}
            }
        }
        return Optional.empty();
    }

    private Optional<Message> deliver(String text, Consumer<Message> others) {
        for (Message message : Message.of(text.strip()).parts()) {
            if (message.isResponse()) {
                return Optional.of(
                        token != null && message.isError() ? Message.of(token.redact(message.text())) : message);
            }
            if (!message.method().isEmpty()) {
                others.accept(message);
            }
        }
        return Optional.empty();
    }
}
