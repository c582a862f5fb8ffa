package dev.tenon.jetty;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.http.spi.ServletTransport;
import dev.tenon.spi.log.Logs;
import dev.tenon.spi.settings.UsageException;
import dev.tenon.spi.transport.Transport;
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
import org.eclipse.jetty.server.internal.HttpConnection;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;
import org.eclipse.jetty.util.thread.Scheduler;

/** Serves the servlet on embedded Jetty, over HTTP/1.1 and cleartext HTTP/2. */
final class JettyTransport implements Transport {
    /** So that answers, cancellations and probes get through when calls, uploads and routes are at their limits. */
    private static final int SPARE_THREADS = 128;

    private static final int SPARE_CONNECTIONS = 4096;

    /** Tokens, and the headers that proxies add, outgrow Jetty's 8 KiB. */
    private static final int MAX_HEADER_BYTES = 32 << 10;

    private static final Duration TIME_TO_FLUSH = Duration.ofSeconds(1);

    private final Transport admissions;
    private final GrowingThreadPool threads;
    private final Duration idleTimeout;
    private final Server jetty;
    private final ServerConnector connector;
    private final GracefulHandler requests;
    private final CountDownLatch ended = new CountDownLatch(1);

    JettyTransport(ServletTransport servlet, InetAddress address, int port) {
        admissions = servlet.requests();
        idleTimeout = servlet.idleTimeout();
        Scheduler timer = new ScheduledExecutorScheduler("tenon-http-timer", true);
        threads = threadPool(servlet, timer);
        jetty = new Server(threads, timer, null);
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setRequestHeaderSize(MAX_HEADER_BYTES);
        // Otherwise a token that differs from the connection's last only in letter case would be read as that one.
        http.setHeaderCacheCaseSensitive(true);
        HTTP2CServerConnectionFactory http2 = new HTTP2CServerConnectionFactory(http);
        http2.setMaxConcurrentStreams(servlet.maxOpenRequests());
        http2.setRateControlFactory(new Http2FloodControl());
        connector = new ServerConnector(jetty, new HttpConnectionFactory(http), http2);
        connector.setHost(address.getHostAddress());
        connector.setPort(port);
        connector.setAcceptQueueSize(4096);
        connector.setIdleTimeout(idleTimeout.toMillis());
        connector.setShutdownIdleTimeout(idleTimeout.toMillis());
        jetty.addConnector(connector);
        jetty.addBean(new NetworkConnectionLimit(servlet.maxOpenRequests() + SPARE_CONNECTIONS, jetty));
        ServletHolder holder = new ServletHolder(servlet.servlet());
        holder.setAsyncSupported(true);
        ServletContextHandler context = new ServletContextHandler();
        context.addServlet(holder, "/*");
        requests = new GracefulHandler(new HangUpHandler(context));
        jetty.setHandler(requests);
        jetty.setErrorHandler(JettyTransport::writeError);
    }

    private static GrowingThreadPool threadPool(ServletTransport servlet, Scheduler timer) {
        int most = servlet.maxBlockedRequests() + SPARE_THREADS;
        GrowingThreadPool threads = new GrowingThreadPool(
                most, (int) Math.min(servlet.idleTimeout().toMillis(), 60_000), timer, new ProcessorUse());
        threads.setName("tenon-http");
        threads.setDaemon(true);
        threads.setMaxEvictCount(threads.getMaxThreads());
        return threads;
    }

    void start() {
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
        threads.startSmall();
        closeSlowHeaders();
    }

    int port() {
        return connector.getLocalPort();
    }

    /** Jetty's own page would name exceptions and servlets. */
    private static boolean writeError(Request request, Response response, Callback callback) {
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
        int status = response.getStatus();
        response.write(
                true, ByteBuffer.wrap(ServletTransport.errorBody(status, HttpStatus.getMessage(status))), callback);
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
        admissions.stop(grace);
        try {
            answered.get(Math.max(deadline - System.nanoTime(), TIME_TO_FLUSH.toNanos()), TimeUnit.NANOSECONDS);
        } catch (ExecutionException | TimeoutException | CancellationException e) {
            Logs.runtime().warn("Stopping with {} requests unfinished", requests.getCurrentRequestCount());
        }
        // With a stop timeout Jetty ends its idle threads, but also interrupts the busy ones, which could cut a write
        // in half.
        threads.setStopTimeout(requests.getCurrentRequestCount() > 0 ? 0 : TIME_TO_FLUSH.toMillis());
        try {
            connector.close();
            jetty.stop();
        } catch (Exception e) {
            Logs.runtime().warn("Jetty did not stop cleanly", e);
        }
        ended.countDown();
    }
}
