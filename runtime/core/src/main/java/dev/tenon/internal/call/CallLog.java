package dev.tenon.internal.call;

import dev.tenon.Outcome;
import dev.tenon.spi.log.Logs;
import dev.tenon.spi.protocol.Sender;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;

/** The one line that a run of a method writes: when it ends, or at its deadline if that comes first. */
final class CallLog {
    private static final Logger CALLS = Logs.logger("dev.tenon.calls");

    private final UserCall call;
    private final long start = System.nanoTime();
    private final AtomicBoolean written = new AtomicBoolean();

    CallLog(UserCall call) {
        this.call = call;
    }

    /** When the run began, by {@link System#nanoTime}. */
    long start() {
        return start;
    }

    void write(Outcome.Status status) {
        if (!written.getAndSet(true)
                && CALLS.isInfoEnabled()
                && call.request().exchange().sender().channel() != Sender.Channel.COMMAND_LINE) {
            CALLS.info(call.subject() + " caller="
                    + printable(call.request().caller().id()) + " outcome=" + status + " ms="
                    + (System.nanoTime() - start) / 1_000_000);
        }
    }

    /** An id may come from a header or a token, and must not forge a line or a field of the log. */
    private static String printable(String id) {
        char[] chars = id.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            if (Character.isISOControl(chars[i]) || Character.isWhitespace(chars[i])) {
                chars[i] = '_';
            }
        }
        return new String(chars);
    }
}
