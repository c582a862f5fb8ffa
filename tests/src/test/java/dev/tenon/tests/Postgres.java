package dev.tenon.tests;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A real PostgreSQL in a temporary folder, on loopback. */
record Postgres(Child child, String url) implements AutoCloseable {
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    static Postgres start(Path folder) throws Exception {
        if (ROOT) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        }
        Child.Outcome made = run(folder, "initdb", "-Ddata", "-Uadmin", "-Atrust", "-EUTF8", "--no-locale", "-N")
                .finish();
        assertWithMessage(made.err()).that(made.exitCode()).isEqualTo(0);
        int port = Programs.freePort();
        Child server = run(
                folder,
                "postgres",
                "-Ddata",
                "-F",
                "--listen_addresses=127.0.0.1",
                "--port=" + port,
                "--unix_socket_directories=");
        server.awaitErr("ready to accept connections");
        return new Postgres(server, "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=admin");
    }

    /** PostgreSQL refuses to run as root. */
    private static Child run(Path folder, String program, String... args) throws IOException {
        List<String> command = new ArrayList<>(
                ROOT
                        ? List.of(Programs.find("setpriv"), "--reuid=nobody", "--regid=65534", "--clear-groups")
                        : List.of());
        command.add(Programs.find(program));
        command.addAll(List.of(args));
        return new Child(new ProcessBuilder(command).directory(folder.toFile()).start());
    }

    /** Ends every client's connection, as a restart would. */
    void cutConnections() throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()");
        }
    }

    @Override
    public void close() {
        child.terminate();
        child.exitCode();
    }
}
