package dev.tenon.samples.dbx;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a fake of the desktop app that, like it, reads each request only once. */
class DesktopIT {
    private static final String OPEN = "dbx_open_table";
    private static final String SHOW = "dbx_execute_and_show";

    private static Folder folder;
    private static Agent agent;

    private final Queue<String> received = new ConcurrentLinkedQueue<>();
    private volatile String reply = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";
    private volatile long workMillis;
    private ServerSocket app;
    private Path portFile;

    @BeforeAll
    static void start(@TempDir Path temp) throws IOException {
        folder = Folder.in(temp)
                .save(
                        Folder.connection("Shop", "postgres", "localhost", 1).put("ssh_enabled", true),
                        Folder.connection("cache", "redis", "localhost", 1),
                        Folder.connection("twin", "mysql", "localhost", 1),
                        Folder.connection("TWIN", "oracle", "localhost", 1));
        agent = new InProcess(folder, Map.of());
    }

    @AfterAll
    static void stop() {
        agent.close();
    }

    @BeforeEach
    void startApp() throws IOException {
        app = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
        portFile = Files.writeString(folder.path().resolve("mcp-bridge-port"), app.getLocalPort() + "\r\n");
        new Thread(this::serve).start();
    }

    @AfterEach
    void stopApp() throws IOException {
        app.close();
        assertThat(received).isEmpty();
    }

    @Test
    void opensATableOfAnyConnection() {
        for (int i = 0; i < 30; i++) {
            assertThat(agent.call(OPEN, "connection_name", "shop", "table", "größe \"1\"", "schema", "s"))
                    .isEqualTo("Opened größe \"1\" in DBX");
            assertReceived(
                    "/open-table",
                    Map.of(
                            "connection_name",
                            "Shop",
                            "connection_id",
                            "id-Shop",
                            "table",
                            "größe \"1\"",
                            "schema",
                            "s"));
        }
        agent.call(OPEN, "connection_name", "cache", "table", "t", "database", "0");
        assertReceived(
                "/open-table",
                Map.of("connection_name", "cache", "connection_id", "id-cache", "table", "t", "database", "0"));
    }

    @Test
    void sendsARead() {
        String sql = "SELECT '" + "x".repeat(16_000) + "'\r\n\r\n;\n";
        assertThat(show("shop", sql, false)).isEqualTo("Query sent to DBX");
        assertReceived("/execute-query", Map.of("connection_name", "Shop", "connection_id", "id-Shop", "sql", sql));
    }

    @Test
    void sendsNothingThatIsNotSurelyARead() {
        assertThat(show("shop", "DELETE FROM t", true)).startsWith("Refused");
        assertThat(show("shop", "SELECT 1 /* /* */ ; DELETE FROM t; -- */", true))
                .contains("may split the text");
        assertThat(show("cache", "GET a", true)).contains("redis cannot be checked");
        assertThat(show("twin", "SELECT 1", true)).contains("several connections");
        assertThat(show("shop", "SELECT '" + "é".repeat(8200) + "'", true)).contains("at most 16384");
    }

    @Test
    void sendsWritesWhenTheyAreAllowed(@TempDir Path temp) throws Exception {
        Folder own = Folder.in(temp);
        Files.copy(portFile, own.path().resolve(portFile.getFileName()));
        own.saveDatabase(
                "null",
                Folder.connection("Shop", "postgres", "localhost", 1),
                Folder.connection("cache", "redis", "localhost", 1),
                Folder.connection("locked", "redis", "localhost", 1).put("read_only", true));
        try (InProcess writer = new InProcess(own, Agent.WRITES)) {
            assertThat(writer.failure(SHOW, "connection_name", "Shop", "sql", "DELETE FROM t WHERE 1 = 1"))
                    .contains("every row");
            assertThat(writer.failure(SHOW, "connection_name", "cache", "sql", "DEL a"))
                    .contains("full access");
            own.savePolicy(Folder.FULL_ACCESS);
            writer.call(SHOW, "connection_name", "cache", "sql", "DEL a");
            assertReceived(
                    "/execute-query", Map.of("connection_name", "cache", "connection_id", "id-cache", "sql", "DEL a"));
            assertThat(writer.failure(SHOW, "connection_name", "locked", "sql", "DEL a"))
                    .contains("read-only");
            assertThat(writer.client().tools().values().stream()
                            .filter(tool -> tool.at("/annotations/readOnlyHint").asBoolean(false))
                            .map(tool -> tool.get("name").stringValue()))
                    .containsExactly(
                            "dbx_list_connections",
                            "dbx_list_databases",
                            "dbx_list_tables",
                            "dbx_describe_table",
                            "dbx_get_schema_context");
        }
    }

    @Test
    void waitsWhileTheAppRunsTheQuery() {
        // Longer than the app may take to accept a request.
        workMillis = 10_500;
        assertThat(show("shop", "SELECT 1", false)).isEqualTo("Query sent to DBX");
        received.remove();
    }

    @Test
    void aScopeHidesTheDesktop() {
        try (InProcess scoped = new InProcess(folder, Map.of("DBX_MCP_SCOPE_SCHEMA", "sales"))) {
            assertThat(scoped.client().tools().keySet()).containsNoneOf(OPEN, SHOW);
        }
    }

    @Test
    void reportsWhatTheAppAnswers() {
        Map.of(
                        "HTTP/1.1 404 Not Found\r\nContent-Length: 20\r\n\r\nConnection not found",
                                "Failed: Connection not found",
                        "HTTP/1.1 500 Internal Server Error\r\nContent-Length: 0\r\n\r\n", "Failed: HTTP 500",
                        "HTTP/1.1 200 OK\r\n\r\n<html>", "DBX is not running. Please start DBX first.")
                .forEach((answer, message) -> {
                    reply = answer;
                    assertThat(show("shop", "SELECT 1", true)).isEqualTo(message);
                    received.remove();
                });
    }

    @Test
    void saysWhenDbxIsNotRunning() throws IOException {
        Files.writeString(portFile, String.valueOf(Programs.freePort()));
        assertThat(show("shop", "SELECT 1", true)).isEqualTo("DBX is not running. Please start DBX first.");
        Files.writeString(portFile, "99999");
        assertThat(show("shop", "SELECT 1", true)).contains("does not hold a port number");
        Files.delete(portFile);
        assertThat(agent.failure(OPEN, "connection_name", "shop", "table", "t")).startsWith("DBX is not running");
    }

    private static String show(String connection, String sql, boolean fails) {
        String[] arguments = {"connection_name", connection, "sql", sql};
        return fails ? agent.failure(SHOW, arguments) : agent.call(SHOW, arguments);
    }

    private void assertReceived(String route, Map<String, String> fields) {
        String[] request = received.remove().split("\r\n\r\n", -1);
        assertThat(request[0]).startsWith("POST " + route + " ");
        assertThat(Agent.JSON.readValue(request[1], Object.class)).isEqualTo(fields);
    }

    private void serve() {
        while (!app.isClosed()) {
            try (Socket socket = app.accept()) {
                byte[] buffer = new byte[16_384];
                received.add(new String(buffer, 0, socket.getInputStream().read(buffer), UTF_8));
                Thread.sleep(workMillis);
                socket.getOutputStream().write(reply.getBytes(UTF_8));
            } catch (IOException | InterruptedException closed) {
                return;
            }
        }
    }
}
