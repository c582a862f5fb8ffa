package dev.tenon.samples.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;

/** A client that parses nothing, so that the time is the server's. */
final class StdioClient {
    private final Revision revision;
    private final BufferedReader in;
    private final OutputStream out;
    private final String tools;
    private long lastId;

    /** Opens the conversation and lists the tools, as a host does. */
    StdioClient(Child server, Revision revision) throws IOException {
        this.revision = revision;
        in = server.process.inputReader(UTF_8);
        out = server.process.getOutputStream();
        exchange(revision.opening());
        if (revision == Revision.HANDSHAKE) {
            write(Revision.INITIALIZED.getBytes(UTF_8));
        }
        tools = request("tools/list", "");
    }

    String tools() {
        return tools;
    }

    /** Returns the reply, whatever it says. */
    String attempt(Work work) throws IOException {
        return exchange(revision.call(++lastId, work));
    }

    void call(Work work) throws IOException {
        for (int i = 0; i < work.together(); i++) {
            write(revision.call(++lastId, work));
        }
        out.flush();
        for (int i = 0; i < work.together(); i++) {
            work.check(read());
        }
    }

    String request(String method, String members) throws IOException {
        return exchange(revision.request(++lastId, method, members));
    }

    void awaitNotification(String method) throws IOException {
        while (!read().contains(method)) {
            // Others may come first.
        }
    }

    private String exchange(byte[] request) throws IOException {
        write(request);
        out.flush();
        return read();
    }

    private String read() throws IOException {
        String line = in.readLine();
        if (line == null) {
            throw new EOFException("The server closed stdout");
        }
        if (!line.startsWith("{")) {
            throw new IOException("The server printed " + line);
        }
        return line;
    }

    private void write(byte[] message) throws IOException {
        out.write(message);
        out.write('\n');
    }
}
