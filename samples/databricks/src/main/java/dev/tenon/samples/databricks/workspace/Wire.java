package dev.tenon.samples.databricks.workspace;

import com.databricks.sdk.core.DatabricksError;
import com.databricks.sdk.core.error.ApiErrors;
import com.databricks.sdk.core.http.Request;
import com.databricks.sdk.core.http.Response;
import dev.tenon.ToolException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Carries the SDK's requests. The SDK's own client repeats a POST after a 503, obeys any {@code Retry-After}, follows
 * redirects with the token, and logs the app's token at DEBUG. This one does none of that, and keeps to a deadline.
 */
record Wire(Deadline deadline) implements com.databricks.sdk.core.http.HttpClient {
    private static final int ATTEMPTS = 4;
    private static final String STATEMENTS = "/api/2.0/sql/statements/";
    private static final String UNCERTAIN =
            " The request may have taken effect all the same, so it was not repeated. Check before you repeat it.";
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();

    /** Returns only a success. A failure is thrown unchecked, which passes by the SDK's own retries. */
    @Override
    public Response execute(Request request) throws IOException {
        HttpRequest outgoing = translate(request);
        boolean repeatable = isRepeatable(request);
        // Giving up on a statement's state would cancel the statement, so only the deadline ends those attempts.
        boolean polls =
                request.getMethod().equals("GET") && request.getUri().getPath().startsWith(STATEMENTS);
        int attempts = polls ? Integer.MAX_VALUE : ATTEMPTS;
        for (int attempt = 1; ; attempt++) {
            String problem;
            Duration wait = Duration.ofMillis(250L << Math.min(attempt - 1, 4));
            try {
                HttpResponse<byte[]> reply = send(outgoing, repeatable);
                int status = reply.statusCode();
                Response response = new Response(
                        request,
                        request.getUri().toURL(),
                        status,
                        "",
                        reply.headers().map(),
                        new ByteArrayInputStream(reply.body()));
                if (status < 300) {
                    return response;
                }
                DatabricksError error = ApiErrors.getDatabricksError(response);
                if (status >= 500 && !repeatable) {
                    throw new ToolException(Failures.describe(error) + UNCERTAIN);
                }
                // Throttling comes before any work, so even a write can be sent again.
                boolean passing = status == 429 || (status >= 500 && attempt < attempts);
                wait = wait.plus(retryAfter(reply));
                if (!passing || (!polls && wait.compareTo(deadline.remaining()) >= 0)) {
                    throw error;
                }
                problem = Failures.describe(error);
            } catch (CompletionException broken) {
                Throwable cause = broken.getCause();
                boolean unsent = cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException;
                problem = "The connection to " + outgoing.uri().getHost() + " failed (" + cause + ").";
                if (!repeatable && !unsent) {
                    throw new ToolException(problem + UNCERTAIN);
                }
                if (attempt >= attempts) {
                    throw new ToolException(problem + " Check DATABRICKS_HOST and the network.");
                }
            }
            try {
                deadline.pause(wait);
            } catch (ToolException over) {
                throw new ToolException(problem + " " + over.getMessage());
            }
        }
    }

    private static boolean isRepeatable(Request request) {
        return request.getMethod().matches("GET|HEAD")
                || request.getUri().getPath().matches(STATEMENTS + "[^/]+/cancel|/oidc/v1/token");
    }

    private HttpResponse<byte[]> send(HttpRequest request, boolean repeatable) {
        deadline.check();
        CompletableFuture<HttpResponse<byte[]>> reply = HTTP.sendAsync(request, BodyHandlers.ofByteArray());
        try {
            if (repeatable) {
                deadline.awaitUnlessCancelled(reply);
            } else {
                // Even a cancelled call needs this answer: it names the statement to cancel.
                deadline.await(reply);
            }
        } catch (ToolException late) {
            reply.cancel(true);
            throw repeatable ? late : new ToolException(late.getMessage() + UNCERTAIN);
        }
        return reply.join();
    }

    private static HttpRequest translate(Request request) throws IOException {
        HttpRequest.BodyPublisher body = BodyPublishers.noBody();
        if (request.isBodyString()) {
            body = BodyPublishers.ofString(request.getBodyString());
        } else if (request.isBodyStreaming()) {
            body = BodyPublishers.ofByteArray(request.getBodyStream().readAllBytes());
        }
        HttpRequest.Builder builder = HttpRequest.newBuilder(request.getUri()).method(request.getMethod(), body);
        request.getHeaders().forEach(builder::header);
        return builder.build();
    }

    private static Duration retryAfter(HttpResponse<?> reply) {
        return Duration.ofSeconds(reply.headers()
                .firstValue("Retry-After")
                .filter(seconds -> seconds.matches("\\d{1,9}"))
                .map(Long::parseLong)
                .orElse(0L));
    }
}
