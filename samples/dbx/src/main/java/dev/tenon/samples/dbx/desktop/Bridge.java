package dev.tenon.samples.dbx.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.McpContext;
import dev.tenon.ToolException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;

/**
 * Posts to the desktop app's loopback port. The app reads a request with a single {@code read}, so headers and body must
 * leave in one write, which HTTP clients do not promise.
 */
public final class Bridge {
    private static final int MAX_REQUEST_BYTES = 16_384;
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final String NOT_RUNNING = "DBX is not running. Please start DBX first.";
    private static final Pattern REPLY = Pattern.compile("(?s)HTTP/1\\.1 (\\d{3}).*?\r\n\r\n(.*)");

    private Bridge() {}

    /** Returns once the app has answered. An older one does so at once, and a newer one when the statement has run. */
    public static void post(
            Path portFile, String route, Map<String, String> fields, Duration work, McpContext context) {
        byte[] request = request(route, JsonMapper.shared().writeValueAsString(fields));
        try (Socket socket = new Socket(Proxy.NO_PROXY)) {
            connect(socket, portFile);
            // The app may have to connect first.
            socket.setSoTimeout((int) Math.min(Integer.MAX_VALUE, work.toMillis() + TIMEOUT_MILLIS));
            context.onCancel(() -> hangUp(socket));
            socket.getOutputStream().write(request);
            check(new String(socket.getInputStream().readNBytes(1024), UTF_8));
        } catch (IOException e) {
            throw new ToolException("DBX did not answer. It may still have acted, so look before trying again.", e);
        }
    }

    private static void hangUp(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] request(String route, String json) {
        byte[] request = ("POST " + route + " HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
                        + "Content-Length: " + json.getBytes(UTF_8).length + "\r\nConnection: close\r\n\r\n" + json)
                .getBytes(UTF_8);
        if (request.length > MAX_REQUEST_BYTES) {
            throw new ToolException("The request has " + request.length + " bytes, and DBX reads at most "
                    + MAX_REQUEST_BYTES + ". Shorten it.");
        }
        return request;
    }

    private static void connect(Socket socket, Path portFile) {
        try {
            int port = Integer.parseInt(Files.readString(portFile).strip());
            socket.connect(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), TIMEOUT_MILLIS);
        } catch (IllegalArgumentException e) {
            throw new ToolException(portFile + " does not hold a port number. Please restart DBX.", e);
        } catch (IOException e) {
            throw new ToolException(NOT_RUNNING, e);
        }
    }

    private static void check(String text) {
        Matcher reply = REPLY.matcher(text);
        // The port file outlives the app, so another program may have the port by now.
        if (!reply.matches() || (reply.group(1).equals("200") && !reply.group(2).equals("ok"))) {
            throw new ToolException(NOT_RUNNING);
        }
        if (!reply.group(1).equals("200")) {
            throw new ToolException(
                    "Failed: " + (reply.group(2).isBlank() ? "HTTP " + reply.group(1) : reply.group(2)));
        }
    }
}
