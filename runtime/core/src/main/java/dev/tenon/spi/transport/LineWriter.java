package dev.tenon.spi.transport;

import dev.tenon.spi.log.Logs;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Writes whole lines, one at a time. A client that reads slowly holds up the calls, so replies never pile up. */
public final class LineWriter implements Replies {
    private final OutputStream out;
    private final CountDownLatch ended = new CountDownLatch(1);

    /** Not a monitor, since writing may block, and every virtual thread that waited for it would be pinned. */
    private final ReentrantLock lock = new ReentrantLock();

    private volatile boolean broken;
    private volatile boolean serverFailed;

    public LineWriter(OutputStream out) {
        this.out = new BufferedOutputStream(out);
    }

    /** Opens when the conversation is over, as when the reader of the stream has gone or the server has failed. */
    public CountDownLatch ended() {
        return ended;
    }

    public boolean isBroken() {
        return broken;
    }

    public boolean hasServerFailed() {
        return serverFailed;
    }

    @Override
    public void send(byte[] message) {
        lock.lock();
        try {
            if (!broken) {
                out.write(message);
                out.write('\n');
                out.flush();
            }
        } catch (IOException e) {
            broken = true;
            Logs.runtime().info("Stopping, because stdout is closed: {}", e.getMessage());
            ended.countDown();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void finish(byte @Nullable [] answer) {
        if (answer != null) {
            send(answer);
        }
    }

    @Override
    public void serverFailed(Throwable failure) {
        serverFailed = true;
        try {
            Logs.fatal(failure);
        } finally {
            ended.countDown();
        }
    }
}
