package dev.tenon.http.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.spi.protocol.Signal;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One response, which any thread may write to until it ends. It stays plain JSON unless something has to be sent ahead
 * of the answer, and then becomes an event stream.
 */
public final class ResponseChannel {
    /**
     * The request attribute in which a container may put a {@code BooleanSupplier}: whether there is a sign that the client
     * has gone. It is asked five times a second, so it must be cheap. A write then settles the matter.
     */
    public static final String GONE_ATTRIBUTE = "dev.tenon.gone";

    /** The request attribute in which the outermost filter may put an {@code Executor} that runs a task when the filters have returned. */
    public static final String AFTER_FILTERS_ATTRIBUTE = "dev.tenon.afterFilters";

    private static final byte[] END_OF_EVENT = {'\n', '\n'};

    /**
     * A container keeps a buffer for each response that has begun, of 32 KiB in Jetty, and there may be thousands. It also
     * sends a large message one buffer at a time, so a smaller one costs more writes.
     */
    private static final int STREAM_BUFFER_BYTES = 8192;

    private interface Writing {
        void run() throws IOException;
    }

    private final HttpServletResponse response;
    private final boolean streams;
    private final LongSupplier nanoTime;
    private final Signal hungUp = new Signal();
    private final Signal ended = new Signal();
    /** Not a monitor, since writing may block, and a virtual thread would then be pinned. */
    private final ReentrantLock lock = new ReentrantLock();

    private volatile boolean begun;
    private boolean closed;
    private volatile @Nullable AsyncContext async;
    private volatile long lastWrite;
    private volatile BooleanSupplier expired = () -> false;

    /** Without {@code streams}, the client takes only JSON, and events are dropped. */
    public ResponseChannel(HttpServletResponse response, boolean streams, LongSupplier nanoTime) {
        this.response = response;
        this.streams = streams;
        this.nanoTime = nanoTime;
        this.lastWrite = nanoTime.getAsLong();
    }

    public void onHangUp(Runnable listener) {
        hungUp.onFire(listener);
    }

    /** Runs the listener once nothing more can be written, for whatever reason. */
    public void onEnd(Runnable listener) {
        ended.onFire(listener);
    }

    /** Ends the response as if the client had gone, once the test holds. No event is sent after that. */
    public void expireWhen(BooleanSupplier expired) {
        this.expired = expired;
    }

    boolean hasExpired() {
        return expired.getAsBoolean();
    }

    /** Sends an event whose data is one line. It blocks while the client reads slowly. */
    public void event(String name, byte[] data) {
        if (hasExpired()) {
            hangUp();
        } else if (streams) {
            write(false, () -> {
                writeEvent(name, data);
                response.flushBuffer();
            });
        }
    }

    /** Sends an event with no data. Once the stream breaks, the client waits for {@code retry} and comes back with the id. */
    public void eventId(String id, Duration retry) {
        write(false, () -> {
            begin().write(("id: " + id + "\nretry: " + retry.toMillis() + "\ndata:\n\n").getBytes(UTF_8));
            response.flushBuffer();
        });
    }

    /** Sends bytes that mean nothing, which keeps proxies from timing out and finds a client that has gone. */
    public void heartbeat() {
        write(false, () -> {
            begin().write((streams ? ":\n\n" : " ").getBytes(UTF_8));
            response.flushBuffer();
        });
    }

    /** Ends with an answer. The status and headers count only if nothing has been sent yet. */
    public void answer(int status, Map<String, String> headers, byte[] json) {
        write(true, () -> {
            if (!begun) {
                headers.forEach(response::setHeader);
                HttpResponses.sendJson(response, status, json);
                return;
            }
            if (streams) {
                writeEvent("message", json);
            } else {
                begin().write(json);
            }
            response.flushBuffer();
        });
    }

    /** Ends with no answer. */
    public void end() {
        write(true, () -> {
            if (!begun) {
                response.setStatus(HttpServletResponse.SC_ACCEPTED);
            }
        });
    }

    /** The container's thread calls this last. A response that has not ended stays open without it. */
    public void detach(HttpServletRequest request) {
        lock.lock();
        try {
            startAsync(request);
        } finally {
            // A filter may set headers on its way out, and a response is not safe for two threads.
            if (request.getAttribute(AFTER_FILTERS_ATTRIBUTE) instanceof Executor afterFilters) {
                afterFilters.execute(lock::unlock);
            } else {
                lock.unlock();
            }
        }
    }

    private void startAsync(HttpServletRequest request) {
        if (closed) {
            return;
        }
        if (!request.isAsyncSupported()) {
            hangUp();
            throw new IllegalStateException("Streams need async support on the servlet and on every filter before it");
        }
        AsyncContext started = request.startAsync();
        started.setTimeout(0);
        started.addListener(new AsyncEndListener(this::hangUp));
        async = started;
    }

    /** Ends as if the client had gone. */
    public void hangUp() {
        write(true, () -> {
            throw new IOException("The client has gone");
        });
    }

    /** Ends because the server stops. A response that still owes its answer must not pass for an accepted notification. */
    void cutOff() {
        if (isEventStream()) {
            end();
        } else {
            answer(500, Map.of(), Rejection.body("The server stopped before the request finished"));
        }
    }

    /** Whether something was sent ahead of the answer, which fixed the status at 200. */
    public boolean hasBegun() {
        return begun;
    }

    private boolean isEventStream() {
        return begun && streams;
    }

    long lastWrite() {
        return lastWrite;
    }

    private void writeEvent(String name, byte[] data) throws IOException {
        OutputStream out = begin();
        out.write(("event: " + name + "\ndata: ").getBytes(UTF_8));
        out.write(data);
        out.write(END_OF_EVENT);
    }

    private OutputStream begin() throws IOException {
        if (!begun) {
            begun = true;
            response.setBufferSize(STREAM_BUFFER_BYTES);
            response.setContentType(streams ? "text/event-stream" : HttpResponses.JSON);
            response.setHeader("Cache-Control", "no-cache, no-transform");
            response.setHeader("X-Accel-Buffering", "no");
        }
        return response.getOutputStream();
    }

    private void write(boolean last, Writing writing) {
        boolean failed = false;
        lock.lock();
        try {
            if (closed) {
                return;
            }
            // A tool's own interrupt must not break its client's stream.
            boolean interrupted = Thread.interrupted();
            try {
                writing.run();
                lastWrite = nanoTime.getAsLong();
            } catch (IOException | IllegalStateException gone) {
                failed = true;
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            closed = last || failed;
            if (!closed) {
                return;
            }
        } finally {
            lock.unlock();
        }
        if (failed) {
            hungUp.fire();
        }
        ended.fire();
        AsyncEndListener.complete(async);
    }
}
