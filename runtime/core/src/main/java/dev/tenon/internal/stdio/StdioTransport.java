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

/** Serves one client. One thread at a time reads its messages, and runs the quick calls among them itself. */
public final class StdioTransport implements Transport {
    private final ServerRuntime server;
    private final Connection connection;
    private final LineReader lines;
    private final LineWriter replies;
    private final Runnable endNotifications;
    private final StandbyReader standby = new StandbyReader();
    private boolean hasWarmedUp;

    private StdioTransport(ServerRuntime server, InputStream in, OutputStream out) {
        this.server = server;
        this.connection = server.connect(null);
        this.lines = new LineReader(in, Connection.MAX_MESSAGE_BYTES);
        this.replies = new LineWriter(out);
        this.endNotifications = connection.listen(Caller.LOCAL, replies::send);
    }

    public static Transport start(ServerRuntime server, InputStream in, OutputStream out) {
        StdioTransport transport = new StdioTransport(server, in, out);
        startThread(() -> transport.serve(true));
        startThread(() -> transport.serve(false));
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
    }

    private static void startThread(Runnable work) {
        // Calls run here, and must not inherit the thread-local values of the thread that starts the server.
        Thread thread = new Thread(null, work, "tenon-stdio", 0, false);
        thread.setDaemon(true);
        thread.start();
    }

    private void serve(boolean readsFirst) {
        try {
            boolean reads = readsFirst || standby.standBy();
            while (reads) {
                reads = readUntilRelieved() && standby.standBy();
            }
            replies.ended().countDown();
        } catch (IOException e) {
            replies.serverFailed(new IllegalStateException("stdin cannot be read", e));
        } catch (Throwable failure) {
            replies.serverFailed(failure);
        } finally {
            standby.close();
        }
    }

    /** Returns true once the other thread has taken over, and false when there is nothing more to read. */
    private boolean readUntilRelieved() throws IOException, InterruptedException {
        for (LineReader.Line line = lines.next();
                line != null && replies.ended().getCount() > 0;
                line = lines.next()) {
            List<Runnable> calls = receive(line.parse());
            // A single message makes at most one call.
            if (!calls.isEmpty() && !standby.runCovered(() -> run(calls.get(0)))) {
                return true;
            }
        }
        return false;
    }

    /** Returns the call that this thread must run, if there is one. */
    private List<Runnable> receive(IncomingMessage message) throws InterruptedException {
        if (!hasWarmedUp) {
            hasWarmedUp = true;
            server.warmUp(message.namesVersion());
        }
        // The calls of a batch run side by side.
        boolean runsHere = standby.isReady() && !(message.json() instanceof List);
        while (true) {
            try {
                if (runsHere) {
                    return connection.receiveForThisThread(message, Sender.STDIO, replies);
                }
                connection.receive(message, Sender.STDIO, replies);
                return List.of();
            } catch (OutOfMemoryError full) {
                // Running calls may have filled the heap for a moment, which is no reason to stop serving.
                Thread.sleep(50);
            }
        }
    }

    /** Leaves the thread as the call found it. */
    private static void run(Runnable call) {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        try {
            call.run();
        } catch (OutOfMemoryError afterTheAnswer) {
            // The call answers its own failures, and the reading must go on.
        } finally {
            Thread.currentThread().setContextClassLoader(loader);
            Thread.interrupted();
        }
    }
}
