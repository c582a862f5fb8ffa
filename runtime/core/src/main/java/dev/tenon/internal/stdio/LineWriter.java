package dev.tenon.internal.stdio;

import dev.tenon.internal.connection.Replies;
import dev.tenon.internal.log.Logs;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Writes whole lines, one at a time. A client that reads slowly holds up the calls, so replies never pile up. */
final class LineWriter implements Replies {
    private final OutputStream out;
    private final Runnable onBroken;
    private boolean broken;

    LineWriter(OutputStream out, Runnable onBroken) {
        this.out = new BufferedOutputStream(out);
        this.onBroken = onBroken;
    }

    @Override
    public synchronized void send(byte[] message) {
        if (broken) {
            return;
        }
        try {
            out.write(message);
            out.write('\n');
            out.flush();
        } catch (IOException e) {
            broken = true;
            Logs.runtime().info("Stopping, because stdout is closed: {}", e.getMessage());
            onBroken.run();
        }
    }

    @Override
    public void finish(byte @Nullable [] answer) {
        if (answer != null) {
            send(answer);
        }
    }
}
