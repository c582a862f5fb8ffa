package dev.tenon.internal.stdio;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Polls briefly before it blocks, while the client sends each request right after the last answer, as a script does.
 * Waking a sleeping core takes longer than a quick call. A client that pauses, as any model does, is never polled for.
 */
final class EagerInput extends FilterInputStream {
    private static final long WINDOW_NANOS = 100_000;

    /** Bounds the waste where polling fails, as when the client needs this very core. */
    private static final int QUICK_READS_BEFORE_POLLING = 64;

    private int quickReads;

    EagerInput(InputStream in) {
        super(in);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        long start = System.nanoTime();
        if (quickReads == QUICK_READS_BEFORE_POLLING) {
            while (in.available() == 0 && System.nanoTime() - start < WINDOW_NANOS) {
                Thread.onSpinWait();
            }
        }
        int count = in.read(into, offset, length);
        boolean quick = System.nanoTime() - start < WINDOW_NANOS;
        quickReads = quick ? Math.min(quickReads + 1, QUICK_READS_BEFORE_POLLING) : 0;
        return count;
    }
}
