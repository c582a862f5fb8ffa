package dev.tenon.samples.drillsite.client;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.WARNING;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.tenon.ToolException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import tools.jackson.core.JacksonException;

/**
 * The one HTTP client that all calls share. A failure is told twice: to the model in a sentence that says what to do,
 * and on stderr with the URL and status. Neither repeats a header or a body, which can hold the key or a raw note.
 */
final class Http implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger("drillsite");
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpClient client;

    /** Takes the address that all requests go to. */
    Http(URI base) {
        HttpClient.Builder builder = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECT_TIMEOUT)
                // Following one would carry the key to whatever address the answer names.
                .followRedirects(HttpClient.Redirect.NEVER)
                .executor(threads);
        if ("http".equalsIgnoreCase(base.getScheme())) {
            // The client would set up TLS and read every trusted certificate, and use none. This context can do
            // nothing.
            builder.sslContext(new SSLContext(null, null, "none") {}).sslParameters(new SSLParameters());
        }
        client = builder.build();
    }

    /** Returns the parsed answer, or nothing for a 404. A POST is sent once: HttpClient repeats only GET and HEAD. */
    <T> Optional<T> send(HttpRequest request, Duration timeout, Function<byte[], T> parser) {
        HttpResponse<byte[]> response = exchange(request, timeout);
        int status = response.statusCode();
        LOG.log(DEBUG, () -> describe(request, status));
        if (status == 404) {
            return Optional.empty();
        }
        if (status / 100 != 2) {
            throw failure(request, status, explain(request, status));
        }
        try {
            T parsed = parser.apply(response.body());
            if (parsed == null) {
                throw unreadable(request);
            }
            return Optional.of(parsed);
        } catch (JacksonException quotesTheBody) {
            throw unreadable(request);
        }
    }

    private HttpResponse<byte[]> exchange(HttpRequest request, Duration timeout) {
        // HttpRequest.timeout ends with the headers. Waiting on the future also covers a body that stalls.
        Future<HttpResponse<byte[]>> answer = client.sendAsync(request, BodyHandlers.ofByteArray());
        try {
            return answer.get(timeout.toMillis(), MILLISECONDS);
        } catch (TimeoutException e) {
            throw failure(request, "timed out", "The zone API did not answer in time." + advice(request));
        } catch (ExecutionException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            boolean neverSent = cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException;
            throw failure(
                    request,
                    cause.getClass().getName(),
                    neverSent
                            ? "The zone API cannot be reached. Ask the user to start it, or to check DRILLSITE_API_URL."
                            : "The connection to the zone API broke." + advice(request));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ToolException("The call was cancelled.", e);
        } finally {
            // Frees the connection of an exchange that is still going on.
            answer.cancel(true);
        }
    }

    private static String explain(HttpRequest request, int status) {
        if (status == 401 || status == 403) {
            return "The zone API refused this server's key. Ask the user to check DRILLSITE_API_KEY.";
        } else if (status == 422) {
            return "The zone API rejected these arguments. Check them against the tool's schema.";
        } else if (status / 100 == 3) {
            return "The zone API has moved. Ask the user to check DRILLSITE_API_URL.";
        } else if (status / 100 == 4) {
            return "The zone API refused the request.";
        }
        return "The zone API failed." + advice(request);
    }

    /** A write whose answer was lost may have happened all the same. */
    private static String advice(HttpRequest request) {
        return request.method().equals("GET")
                ? " Try again later."
                : " The note may have been saved: check with get_zone before adding it again.";
    }

    private static ToolException unreadable(HttpRequest request) {
        return failure(request, "unreadable body", "The zone API's answer could not be read." + advice(request));
    }

    private static ToolException failure(HttpRequest request, Object outcome, String forTheModel) {
        LOG.log(WARNING, () -> describe(request, outcome));
        return new ToolException(forTheModel);
    }

    private static String describe(HttpRequest request, Object outcome) {
        return request.method() + " " + request.uri() + " -> " + outcome;
    }

    @Override
    public void close() {
        // HttpClient can be closed from Java 21 on. Before that, its threads are all there is to release.
        if (client instanceof AutoCloseable closeable) {
            try {
                closeable.close();
            } catch (Exception e) {
                LOG.log(WARNING, "Could not close the HTTP client", e);
            }
        }
        threads.shutdownNow();
        LOG.log(DEBUG, "Closed the HTTP client");
    }
}
