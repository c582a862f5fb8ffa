package dev.tenon.http.internal;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.http.internal.endpoint.Traffic;
import dev.tenon.http.internal.wire.Bodies;
import dev.tenon.http.internal.wire.Limits;
import dev.tenon.http.internal.wire.Rejection;
import dev.tenon.http.internal.wire.Responses;
import dev.tenon.internal.connection.Connection;
import dev.tenon.internal.connection.Transport;
import dev.tenon.internal.launch.UsageException;
import dev.tenon.internal.log.Logs;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpParser;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http2.server.HTTP2CServerConnectionFactory;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.server.handler.SizeLimitHandler;
import org.eclipse.jetty.server.internal.HttpConnection;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;

/** Serves the front door on embedded Jetty, over HTTP/1.1 and cleartext HTTP/2. */
final class JettyTransport implements Transport {
    /** So that answers, cancellations and probes get through when calls, uploads and routes are at their limits. */
    private static final int SPARE_THREADS = 128;

    private static final int SPARE_CONNECTIONS = 4096;

    /** Tokens, and the headers that proxies add, outgrow Jetty's 8 KiB. */
    private static final int MAX_HEADER_BYTES = 32 << 10;

    private static final Duration TIME_TO_FLUSH = Duration.ofSeconds(1);

    private final Traffic traffic;
    private final Duration idleTimeout;
    private final Server jetty;
    private final ServerConnector connector;
    private final GracefulHandler requests;
    private final CountDownLatch ended = new CountDownLatch(1);

    JettyTransport(FrontDoor door, InetAddress address, int port, Limits limits) {
        traffic = door.traffic();
        idleTimeout = limits.idleTimeout();
        jetty = new Server(threads(limits), new ScheduledExecutorScheduler("tenon-http-timer", true), null);
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setRequestHeaderSize(MAX_HEADER_BYTES);
        // Otherwise a token that differs from the connection's last only in letter case would be read as that one.
        http.setHeaderCacheCaseSensitive(true);
        HTTP2CServerConnectionFactory http2 = new HTTP2CServerConnectionFactory(http);
        http2.setMaxConcurrentStreams(limits.maxCalls() + limits.maxStreams());
        connector = new ServerConnector(jetty, new HttpConnectionFactory(http), http2);
        connector.setHost(address.getHostAddress());
        connector.setPort(port);
        connector.setAcceptQueueSize(1024);
        connector.setIdleTimeout(idleTimeout.toMillis());
        connector.setShutdownIdleTimeout(idleTimeout.toMillis());
        jetty.addConnector(connector);
        jetty.addBean(new NetworkConnectionLimit(limits.maxCalls() + limits.maxStreams() + SPARE_CONNECTIONS, jetty));
        ServletHolder holder = new ServletHolder(door);
        holder.setAsyncSupported(true);
        ServletContextHandler context = new ServletContextHandler();
        context.addServlet(holder, "/*");
        // A route reads its body itself, and a chunked one declares no length.
        SizeLimitHandler sizes = new SizeLimitHandler(Connection.MAX_MESSAGE_BYTES, -1);
        sizes.setHandler(context);
        requests = new GracefulHandler(new HangUpHandler(sizes));
        jetty.setHandler(requests);
        jetty.setErrorHandler(JettyTransport::writeError);
        start();
        closeSlowHeaders();
    }

    private static QueuedThreadPool threads(Limits limits) {
        int most = limits.maxCalls() + limits.maxUploads() + limits.maxRoutes() + SPARE_THREADS;
        QueuedThreadPool threads = new QueuedThreadPool(
                most, 8, (int) Math.min(limits.idleTimeout().toMillis(), 60_000));
        threads.setName("tenon-http");
        threads.setDaemon(true);
        threads.setMaxEvictCount(threads.getMaxThreads());
        // Calls have had their grace by then, and a write must not be interrupted.
        threads.setStopTimeout(0);
        return threads;
    }

    private void start() {
        try {
            connector.open();
        } catch (IOException e) {
            throw new UsageException("Cannot listen on " + connector.getHost() + " port " + connector.getPort() + ": "
                    + requireNonNullElse(e.getCause(), e).getMessage() + ". Choose another with --host or --port.");
        }
        try {
            jetty.start();
        } catch (Exception e) {
            throw new IllegalStateException("Jetty did not start", e);
        }
    }

    int port() {
        return connector.getLocalPort();
    }

    /** Jetty's own page would name exceptions and servlets. */
    private static boolean writeError(Request request, Response response, Callback callback) {
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, Responses.JSON);
        int status = response.getStatus();
        String reason = status == HttpStatus.PAYLOAD_TOO_LARGE_413 ? Bodies.TOO_LARGE : HttpStatus.getMessage(status);
        response.write(true, ByteBuffer.wrap(Rejection.body(reason)), callback);
        return true;
    }

    /** The idle timeout never ends a request whose headers come a byte at a time. */
    private void closeSlowHeaders() {
        for (EndPoint socket : connector.getConnectedEndPoints()) {
            if (socket.getConnection() instanceof HttpConnection connection) {
                HttpParser parser = connection.getParser();
                if (!parser.isStart()
                        && parser.inHeaderState()
                        && System.nanoTime() - parser.getBeginNanoTime() > idleTimeout.toNanos()) {
                    socket.close();
                }
            }
        }
        jetty.getScheduler().schedule(this::closeSlowHeaders, idleTimeout);
    }

    @Override
    public void awaitEnd() throws InterruptedException {
        ended.await();
    }

    @Override
    public void stop(Duration grace) throws InterruptedException {
        long deadline = System.nanoTime() + grace.toNanos();
        CompletableFuture<?> unused = connector.shutdown();
        CompletableFuture<Void> answered = requests.shutdown();
        traffic.stop(grace);
        try {
            answered.get(Math.max(deadline - System.nanoTime(), TIME_TO_FLUSH.toNanos()), TimeUnit.NANOSECONDS);
        } catch (ExecutionException | TimeoutException | CancellationException e) {
            Logs.runtime().warn("Stopping with {} requests unfinished", requests.getCurrentRequestCount());
        }
        try {
            jetty.stop();
        } catch (Exception e) {
            Logs.runtime().warn("Jetty did not stop cleanly", e);
        }
        ended.countDown();
    }
}
