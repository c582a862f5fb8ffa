package dev.tenon.samples.dbx;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * DBX's own MCP server. It has no switch for update checks or downloads, and makes none. To keep it so, its only way to
 * the web is a proxy on loopback that forwards nothing, and that must not have been called by the end.
 */
final class RealDbx implements AutoCloseable {
    private static final Path PACKAGES = Path.of("src/test/dbx-server/node_modules/@dbx-app");

    private final Path program = find();
    private final ServerSocketChannel proxy = ServerSocketChannel.open();

    RealDbx() throws IOException {
        proxy.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)).configureBlocking(false);
    }

    Child start(Folder folder, Map<String, String> variables) throws IOException {
        Map<String, String> all = new HashMap<>(variables);
        for (String name : List.of("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY")) {
            all.put(name, "http://127.0.0.1:" + proxy.socket().getLocalPort());
        }
        return new Child(List.of(program.toString()), folder, all);
    }

    @Override
    public void close() throws IOException {
        try (proxy) {
            assertThat(proxy.accept()).isNull();
        }
    }

    /** The package's command only starts this program, which npm picks for the platform. */
    private static Path find() throws IOException {
        try (Stream<Path> files = Files.isDirectory(PACKAGES) ? Files.walk(PACKAGES) : Stream.empty()) {
            return Programs.required(
                    "@dbx-app/mcp-server",
                    files.filter(file -> file.endsWith("bin/dbx-mcp")).findFirst());
        }
    }
}
