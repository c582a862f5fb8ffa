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

/** Serves one client. One thread reads its messages, and never runs a call. */
public final class StdioTransport implements Transport {
    private final ServerRuntime server;
    private final Connection connection;
    private final LineReader lines;
    private final LineWriter replies;
    private final Runnable endNotifications;

    private StdioTransport(ServerRuntime server, InputStream in, OutputStream out) {
        this.server = server;
        this.connection = server.connect(null);
        this.lines = new LineReader(in, Connection.MAX_MESSAGE_BYTES);
        this.replies = new LineWriter(out);
        this.endNotifications = connection.listen(Caller.LOCAL, replies::send);
    }

    public static Transport start(ServerRuntime server, InputStream in, OutputStream out) {
        StdioTransport transport = new StdioTransport(server, in, out);
        Thread reader = new Thread(transport::readAll, "tenon-stdio");
        reader.setDaemon(true);
        reader.start();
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

    private void readAll() {
        try {
            for (LineReader.Line line = lines.next();
                    line != null && replies.ended().getCount() > 0;
                    line = lines.next()) {
                receive(line.parse());
            }
            replies.ended().countDown();
        } catch (IOException e) {
            replies.serverFailed(new IllegalStateException("stdin cannot be read", e));
        } catch (Throwable failure) {
            replies.serverFailed(failure);
        }
    }

    /** Running calls may have filled the heap for a moment, which is no reason to stop serving. */
    private void receive(IncomingMessage message) throws InterruptedException {
        while (true) {
            try {
                connection.receive(message, Sender.STDIO, replies);
                return;
            } catch (OutOfMemoryError full) {
                Thread.sleep(50);
            }
        }
    }
}
