package dev.tenon.samples.drillsite;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.atomic.AtomicInteger;

/** Plays, on loopback, what the real backend never does. */
final class FakeApi implements AutoCloseable {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final AtomicInteger requests = new AtomicInteger();
    private volatile HttpHandler behaviour = answer(404, "{}");

    FakeApi() throws IOException {
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            exchange.getRequestBody().readAllBytes();
            behaviour.handle(exchange);
        });
        server.start();
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    /** Treats requests this way from now on, and counts them afresh. */
    void will(HttpHandler behaviour) {
        this.behaviour = behaviour;
        requests.set(0);
    }

    int requests() {
        return requests.get();
    }

    static HttpHandler answer(int status, String body) {
        return exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().set("Location", "/elsewhere");
                exchange.sendResponseHeaders(status, 0);
                exchange.getResponseBody().write(body.getBytes(UTF_8));
            }
        };
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
