package dev.tenon.internal.stdio;

import static com.google.common.truth.Truth.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class EagerInputTest {
    /** Gives ten bytes a read, and says that none is ready now and then, and at its end. */
    private static final class Client extends ByteArrayInputStream {
        private final boolean pauses;
        private int polls;

        Client(byte[] bytes, boolean pauses) {
            super(bytes);
            this.pauses = pauses;
        }

        @Override
        public synchronized int read(byte[] into, int offset, int length) {
            long until = System.nanoTime() + (pauses ? 1_000_000 : 0);
            while (System.nanoTime() - until < 0) {
                Thread.onSpinWait();
            }
            return super.read(into, offset, Math.min(length, 10));
        }

        @Override
        public synchronized int available() {
            return ++polls % 3 == 0 ? super.available() : 0;
        }
    }

    private static int pollsToRead(int length, boolean pauses) throws IOException {
        byte[] sent = new byte[length];
        new Random(1).nextBytes(sent);
        Client client = new Client(sent, pauses);
        try (InputStream in = new EagerInput(client)) {
            assertThat(in.readAllBytes()).isEqualTo(sent);
        }
        return client.polls;
    }

    @Test
    void aBusyClientIsPolledForAndItsEndIsSeen() throws IOException {
        assertThat(pollsToRead(1_000_000, false)).isGreaterThan(0);
    }

    @Test
    void aClientThatPausesIsNeverPolledFor() throws IOException {
        assertThat(pollsToRead(2_000, true)).isEqualTo(0);
    }
}
