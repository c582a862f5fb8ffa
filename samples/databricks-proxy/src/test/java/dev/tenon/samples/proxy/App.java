package dev.tenon.samples.proxy;

import dev.tenon.McpContext;
import dev.tenon.McpParam;
import dev.tenon.McpPrompt;
import dev.tenon.McpResource;
import dev.tenon.McpServer;
import dev.tenon.McpTool;
import dev.tenon.Server;
import dev.tenon.http.Http;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** A real Tenon server over HTTP, in the test's process, so that a test sees what ran. */
@McpServer(name = "app")
final class App implements AutoCloseable {
    record Name(String name) {}

    final Semaphore held = new Semaphore(0);
    final Semaphore released = new Semaphore(0);
    final Semaphore cancelled = new Semaphore(0);
    final AtomicInteger writes = new AtomicInteger();
    final Server server;
    final URI url;

    App() {
        CompletableFuture<URI> started = new CompletableFuture<>();
        server = AppMcp.builder()
                .app(this)
                .with(Http.settings()
                        .streamableHttp()
                        .port(0)
                        .onStart(started::complete)
                        .build())
                .build();
        server.start();
        url = started.join();
    }

    /** Counts its own runs. */
    @McpTool
    int write() {
        return writes.incrementAndGet();
    }

    /** Returns a value that is also in a header. */
    @McpTool
    String route(@McpParam(header = "Region") String region) {
        return region;
    }

    /** Reports progress, then waits until the test releases it. */
    @McpTool(readOnly = true)
    String hold(McpContext context) throws InterruptedException {
        context.onCancel(cancelled::release);
        context.progress(1, 2);
        held.release();
        released.acquire();
        return "released";
    }

    /** Asks for a name. */
    @McpTool
    String greet(McpContext context) {
        return "Hello, "
                + context.ask("name", "Who?", Name.class)
                        .accepted()
                        .orElseThrow()
                        .name();
    }

    /** Asks for a name, and then waits until the test releases it. */
    @McpTool(task = true)
    String job(McpContext context) throws InterruptedException {
        return greet(context) + ": " + hold(context);
    }

    /** A note. */
    @McpResource("notes://{id}")
    String note(String id) {
        return "note " + id;
    }

    /** A prompt. */
    @McpPrompt
    String plan() {
        return "Make a plan";
    }

    @Override
    public void close() {
        server.close();
    }
}
