package dev.tenon.spi.transport;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into messages, skipping blank lines and byte order marks, in bounded memory. */
public final class LineReader {
    private static final int USUAL_CAPACITY = 1 << 16;
    private static final byte[] BOM = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    public sealed interface Line {
        IncomingMessage parse();
    }

    /** Its bytes are valid until the next line is read. */
    public record Whole(ByteBuffer bytes) implements Line {
        @Override
        public IncomingMessage parse() {
            return IncomingMessage.parse(bytes);
        }
    }

    public record Oversize(RequestIdScanner scanned) implements Line {
        @Override
        public IncomingMessage parse() {
            return IncomingMessage.oversize(scanned);
        }
    }

    private final InputStream in;
    private final int maxLength;
    private byte[] buffer = new byte[USUAL_CAPACITY];
    private int start;
    private int end;
    private boolean exhausted;

    public LineReader(InputStream in, int maxLength) {
        this.in = in;
        this.maxLength = maxLength;
    }

    /** Returns null at the end of input. */
    public @Nullable Line next() throws IOException {
        while (start < end || !exhausted) {
            Line line = readLine();
            if (!(line instanceof Whole whole) || whole.bytes().hasRemaining()) {
                return line;
            }
        }
        return null;
    }

    /** Whether more has arrived than the lines that were returned. */
    public boolean hasUnreadBytes() {
        return start < end;
    }

    private Line readLine() throws IOException {
        RequestIdScanner discarded = null;
        int length = 0;
        while (true) {
            while (start + length < end && buffer[start + length] != '\n') {
                length++;
            }
            if (start + length < end || exhausted) {
                break;
            }
            if (length == buffer.length && (discarded != null || !grow())) {
                discarded = (discarded == null ? new RequestIdScanner() : discarded).add(ByteBuffer.wrap(buffer));
                start = end;
                length = 0;
            }
            fill();
        }
        ByteBuffer bytes = ByteBuffer.wrap(buffer, start, length);
        start = Math.min(start + length + 1, end);
        if (discarded != null) {
            return new Oversize(discarded.add(bytes));
        }
        trim(bytes);
        return bytes.remaining() > maxLength ? new Oversize(new RequestIdScanner().add(bytes)) : new Whole(bytes);
    }

    private boolean grow() {
        int capacity = maxLength + BOM.length + "\r\n".length();
        if (buffer.length >= capacity) {
            return false;
        }
        try {
            buffer = Arrays.copyOf(buffer, buffer.length * 2 >= maxLength ? capacity : buffer.length * 2);
            return true;
        } catch (OutOfMemoryError smallHeap) {
            return false;
        }
    }

    /** Moves the unread bytes to the front, giving back the room that a long line took, and reads more. */
    private void fill() throws IOException {
        if (start > 0) {
            int unread = end - start;
            byte[] target =
                    buffer.length > USUAL_CAPACITY && unread < USUAL_CAPACITY ? new byte[USUAL_CAPACITY] : buffer;
            System.arraycopy(buffer, start, target, 0, unread);
            buffer = target;
            start = 0;
            end = unread;
        }
        // The JDK allocates as much native memory as is asked for, though a pipe holds little.
        int count = in.read(buffer, end, Math.min(buffer.length - end, USUAL_CAPACITY));
        exhausted = count < 0;
        end += Math.max(count, 0);
    }

    private void trim(ByteBuffer line) {
        int from = line.position();
        if (line.remaining() >= BOM.length && Arrays.equals(buffer, from, from + BOM.length, BOM, 0, BOM.length)) {
            line.position(from + BOM.length);
        }
        while (line.hasRemaining() && " \t\r".indexOf(buffer[line.limit() - 1]) >= 0) {
            line.limit(line.limit() - 1);
        }
    }
}
