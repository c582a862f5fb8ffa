package dev.tenon.samples.proxy.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.samples.databrickscli.Token;
import dev.tenon.samples.proxy.auth.Tokens;
import dev.tenon.samples.proxy.rpc.Failure;
import dev.tenon.samples.proxy.rpc.Message;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The app's MCP endpoint. It adds the token, follows no redirect, and repeats a request only after a 401. */
public final class Endpoint {
    /** These bound the wait for a reply's headers, so that a dead connection ends in an error. */
    private static final Duration REPLY_LIMIT = Duration.ofMinutes(10);

    private static final Duration RECEIPT_LIMIT = Duration.ofSeconds(30);

    private final URI uri;
    private final @Nullable Tokens tokens;
    private final Diagnosis diagnosis;
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(Duration.ofSeconds(20))
            .build();

    /** Without tokens, requests carry no Authorization header. */
    public Endpoint(URI uri, @Nullable Tokens tokens) {
        this.uri = uri;
        this.tokens = tokens;
        this.diagnosis = new Diagnosis(
                uri, tokens == null ? "The proxy sends no token to a loopback address." : tokens.loginAdvice());
    }

    /** Sends a message. With {@code mayLogIn}, a user who is signed out gets the browser. */
    public Reply post(Message message, Map<String, String> headers, boolean mayLogIn)
            throws Failure, InterruptedException {
        return send(
                request(headers)
                        .timeout(message.isRequest() ? REPLY_LIMIT : RECEIPT_LIMIT)
                        .header("Content-Type", "application/json")
                        .header("Accept", "application/json, text/event-stream")
                        .POST(HttpRequest.BodyPublishers.ofByteArray(
                                message.text().getBytes(UTF_8))),
                mayLogIn);
    }

    /** Opens an event stream, after the cursor's last event if it has one. */
    public Reply get(Map<String, String> headers, Cursor cursor) throws Failure, InterruptedException {
        HttpRequest.Builder request = request(headers).header("Accept", "text/event-stream");
        if (cursor.canResume()) {
            request.header("Last-Event-ID", cursor.lastEventId());
        }
        return send(request, false);
    }

    /** Ends a session. */
    public void delete(Map<String, String> headers) throws Failure, InterruptedException {
        send(request(headers).DELETE(), false).close();
    }

    /** Why a reply did not hold the answer. */
    public Failure explain(Reply reply) {
        if (tokens != null && Diagnosis.concernsSignIn(reply)) {
            tokens.forget();
        }
        return diagnosis.of(reply);
    }

    private HttpRequest.Builder request(Map<String, String> headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(uri);
        headers.forEach(request::header);
        return request;
    }

    private Reply send(HttpRequest.Builder request, boolean mayLogIn) throws Failure, InterruptedException {
        if (tokens == null) {
            return exchange(request, null);
        }
        Token token = tokens.get(mayLogIn);
        Reply reply = exchange(request, token);
        if (reply.status() != 401) {
            return reply;
        }
        reply.close();
        tokens.refused(token);
        return exchange(request, tokens.get(mayLogIn));
    }

    private Reply exchange(HttpRequest.Builder request, @Nullable Token token) throws Failure, InterruptedException {
        if (token != null) {
            request.setHeader("Authorization", token.header());
        }
        try {
            return new Reply(client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream()), token);
        } catch (IOException e) {
            throw diagnosis.of(e);
        }
    }
}
