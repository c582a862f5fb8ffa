package dev.tenon.samples.dbx.database;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** Leaves settings out of PostgreSQL's start-up message, and passes all else on as it is. */
final class StartupFilter extends FilterOutputStream {
    /** The message's length and the protocol's version. A request for TLS, which may come first, has no more. */
    private static final int HEADER = 8;

    private static final int MAJOR_VERSION = 3;

    private final List<String> omitted;
    private boolean started;

    StartupFilter(OutputStream out, List<String> omitted) {
        super(out);
        this.omitted = omitted;
    }

    /** The driver buffers the message, so it comes in one piece. */
    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        boolean first = !started && length > HEADER;
        started |= first;
        ByteBuffer header = ByteBuffer.wrap(bytes);
        if (!first || header.getInt(offset) != length || header.getShort(offset + 4) != MAJOR_VERSION) {
            out.write(bytes, offset, length);
            return;
        }
        // Each name and each value ends in a NUL, and so does the list.
        String[] fields = new String(bytes, offset + HEADER, length - HEADER - 2, ISO_8859_1).split("\0", -1);
        StringBuilder kept = new StringBuilder();
        for (int i = 0; i < fields.length; i += 2) {
            if (!omitted.contains(fields[i])) {
                kept.append(fields[i]).append('\0').append(fields[i + 1]).append('\0');
            }
        }
        byte[] body = kept.append('\0').toString().getBytes(ISO_8859_1);
        out.write(ByteBuffer.allocate(HEADER + body.length)
                .putInt(HEADER + body.length)
                .putInt(header.getInt(offset + 4))
                .put(body)
                .array());
    }
}
