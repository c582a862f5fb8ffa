package dev.tenon.internal.stdio;

import dev.tenon.Caller;
import dev.tenon.spi.protocol.Sender;
import dev.tenon.spi.server.ServerRuntime;
import dev.tenon.spi.transport.Connection;
import dev.tenon.spi.transport.IncomingMessage;
import dev.tenon.spi.transport.LineReader;
import dev.tenon.spi.transport.LineWriter;
import dev.tenon.spi.transport.Transport;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Serves one client. One thread at a time reads its messages, and runs the quick calls among them itself. */
public final class StdioTransport implements Transport {
    /** Calls that take longer than this gain from running side by side, although each must wake a thread. */
    private static final long WORTH_A_THREAD_NANOS = 250_000;

    private final ServerRuntime server;
    private final Connection connection;
    private final LineReader lines;
    private final LineWriter replies;
    private final Runnable endNotifications;
    private final StandbyReader standby = new StandbyReader();
    private boolean hasWarmedUp;
    private boolean lastCallWasSlow;

    private StdioTransport(ServerRuntime server, InputStream in, OutputStream out) {
        this.server = server;
        this.connection = server.connect(null);
        this.lines = new LineReader(in, Connection.MAX_MESSAGE_BYTES);
        this.replies = new LineWriter(out);
        this.endNotifications = connection.listen(Caller.LOCAL, replies::send);
    }

    public static Transport start(ServerRuntime server, InputStream in, OutputStream out) {
        StdioTransport transport = new StdioTransport(server, in, out);
        transport.startThread(true);
        transport.startThread(false);
        return transport;
    }

    @Override
    public void awaitEnd() throws InterruptedException {
        replies.ended().await();
    }

    @Override
    public boolean hasFailed() {
        return replies.hasServerFailed();
    }

    @Override
    public void stop(Duration grace) throws InterruptedException {
        replies.ended().countDown();
        server.drain(replies.isBroken() || hasFailed() ? Duration.ZERO : grace);
        endNotifications.run();
        standby.close();
    }

    private void startThread(boolean readsFirst) {
        // Calls run here, and must not inherit the thread-local values of the thread that starts the server.
        Thread thread = new Thread(null, () -> serve(readsFirst), "tenon-stdio", 0, false);
        thread.setDaemon(true);
        thread.start();
    }

    private void serve(boolean readsFirst) {
        try {
            if ((readsFirst || standby.standBy()) && readUntilRelieved()) {
                standByAfresh();
                return;
            }
            replies.ended().countDown();
        } catch (IOException e) {
            replies.serverFailed(new IllegalStateException("stdin cannot be read", e));
        } catch (Throwable failure) {
            replies.serverFailed(failure);
        }
        standby.close();
    }

    /** Ending this thread frees whatever calls have left in its thread-local variables. */
    private void standByAfresh() {
        try {
            startThread(false);
        } catch (OutOfMemoryError noThread) {
            // With no thread standing by, the reader leaves every call to other threads.
        }
    }

    /** Returns true once the other thread has taken over, and false when there is nothing more to read. */
    private boolean readUntilRelieved() throws IOException {
        for (LineReader.Line line = next(); line != null && replies.ended().getCount() > 0; line = next()) {
            // A tool may interrupt a thread that it once ran on.
            Thread.interrupted();
            List<Runnable> calls = receive(line.parse());
            // A single message makes at most one call.
            if (!calls.isEmpty() && !run(calls.get(0))) {
                return true;
            }
        }
        return false;
    }

    /** Each burst of calls is judged by its own first one, since a call that ran beside others seems slower than it is. */
    private LineReader.@Nullable Line next() throws IOException {
        if (!lines.hasUnreadBytes()) {
            lastCallWasSlow = false;
        }
        return lines.next();
    }

    /** Returns the call that this thread must run, if there is one. */
    private List<Runnable> receive(IncomingMessage message) {
        boolean runsBesideOthers = message.json() instanceof List || lastCallWasSlow;
        while (true) {
            try {
                if (!hasWarmedUp) {
                    hasWarmedUp = true;
                    server.warmUp(message.namesVersion());
                }
                if (standby.isReady() && !runsBesideOthers) {
                    return connection.receiveForThisThread(message, Sender.STDIO, replies);
                }
                connection.receive(message, Sender.STDIO, replies);
                return List.of();
            } catch (OutOfMemoryError full) {
                // Running calls may have filled the heap for a moment, which is no reason to stop serving.
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
            }
        }
    }

    /** Runs a call, and returns whether this thread is still the reader. */
    private boolean run(Runnable call) {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        long start = System.nanoTime();
        // A thread that takes over finds the call counted as slow.
        lastCallWasSlow = true;
        long step = standby.beginCall();
        try {
            call.run();
        } catch (OutOfMemoryError afterTheAnswer) {
            // The call answers its own failures, and the reading must go on.
        } finally {
            Thread.currentThread().setContextClassLoader(loader);
        }
        if (!standby.endCall(step)) {
            return false;
        }
        lastCallWasSlow = System.nanoTime() - start > WORTH_A_THREAD_NANOS;
        return true;
    }
}
