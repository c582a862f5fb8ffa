package dev.tenon.samples.proxy.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.samples.proxy.rpc.Message;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** The client's side of the proxy: one whole message to a line. */
final class Output {
    private final OutputStream out;

    Output(OutputStream out) {
        this.out = out;
    }

    synchronized void write(Message message) {
        // In JSON, a bare line break can only be white space.
        String line = message.text().replace('\n', ' ').replace('\r', ' ') + "\n";
        try {
            out.write(line.getBytes(UTF_8));
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
