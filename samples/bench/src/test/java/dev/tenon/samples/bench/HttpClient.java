package dev.tenon.samples.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Locale;

/** One client on one loopback connection. The JDK's own would take more of the cores than the server does. */
final class HttpClient implements AutoCloseable {
    private final Revision revision;
    private final Socket socket;
    private final BufferedReader in;
    private final OutputStream out;
    private String session = "";
    private long lastId;

    HttpClient(int port, Revision revision) throws IOException {
        this.revision = revision;
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setTcpNoDelay(true);
        in = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
        out = new BufferedOutputStream(socket.getOutputStream());
        if (revision == Revision.HANDSHAKE) {
            post("", revision.opening());
            post("", Revision.INITIALIZED.getBytes(UTF_8));
        }
    }

    /** Returns the reply, whatever it says. */
    String attempt(Work work) throws IOException {
        String mirrored =
                revision == Revision.HANDSHAKE ? "" : "Mcp-Method: tools/call\r\nMcp-Name: " + work.tool() + "\r\n";
        return post(mirrored, revision.call(++lastId, work));
    }

    private String post(String headers, byte[] body) throws IOException {
        out.write(
                ("POST /mcp HTTP/1.1\r\nHost: 127.0.0.1:" + socket.getPort() + "\r\nContent-Type: application/json\r\n"
                                + "Accept: application/json, text/event-stream\r\nMCP-Protocol-Version: "
                                + revision.date + "\r\n"
                                + session + headers + "Content-Length: " + body.length + "\r\n\r\n")
                        .getBytes(ISO_8859_1));
        out.write(body);
        out.flush();
        int length = -1;
        for (String line = line(); !line.isEmpty(); line = line()) {
            String header = line.toLowerCase(Locale.ROOT);
            if (header.startsWith("content-length:")) {
                length = Integer.parseInt(line.substring(line.indexOf(':') + 1).strip());
            } else if (header.startsWith("mcp-session-id:")) {
                session = line + "\r\n";
            }
        }
        String reply = length >= 0 ? read(length) : chunks();
        // Spring AI answers with an event stream.
        return reply.substring(Math.max(0, reply.indexOf('{')));
    }

    private String chunks() throws IOException {
        StringBuilder body = new StringBuilder();
        int length;
        do {
            length = Integer.parseInt(line(), 16);
            body.append(read(length));
            line();
        } while (length > 0);
        return body.toString();
    }

    private String read(int length) throws IOException {
        char[] text = new char[length];
        for (int filled = 0; filled < length; ) {
            int count = in.read(text, filled, length - filled);
            if (count < 0) {
                throw new EOFException();
            }
            filled += count;
        }
        return new String(text);
    }

    private String line() throws IOException {
        String line = in.readLine();
        if (line == null) {
            throw new EOFException();
        }
        return line;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
