package dev.tenon.samples.dbx;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A real database in a temporary folder. Its account is an administrator, so that only the product stops a write. */
record TestDatabase(
        ObjectNode saved, Connection admin, @Nullable Process server) implements AutoCloseable {
    static final String PASSWORD = "s3cret &=%ü pass";

    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    static TestDatabase sqlite(Path temp) throws SQLException {
        Path file = temp.resolve("my shop #1?.db");
        Connection admin = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
        return new TestDatabase(Folder.connection("db", "sqlite", file.toString(), 0), admin, null);
    }

    /** Its certificate is {@code temp/server.crt}, but TLS starts switched off. */
    static TestDatabase postgres(Path temp) throws Exception {
        String initdb = Programs.find("initdb");
        Path certificate = Programs.certificate(temp, "server", "localhost");
        Path key = temp.resolve("server.key");
        Path password = Files.writeString(temp.resolve("password"), PASSWORD);
        Files.setPosixFilePermissions(temp, PosixFilePermissions.fromString("rwxr-xr-x"));
        if (ROOT) {
            Programs.run(new ProcessBuilder("chown", "-R", "nobody", temp.toString()));
        }
        String data = "-D" + temp.resolve("data");
        Programs.run(unprivileged(
                temp,
                initdb,
                data,
                "-Uadmin",
                "--pwfile=" + password,
                "-Ascram-sha-256",
                "-EUTF8",
                "--no-locale",
                "-N"));
        int port = Programs.freePort();
        ProcessBuilder postgres = unprivileged(
                temp,
                Programs.find("postgres"),
                data,
                "-F",
                "--timezone=America/New_York",
                "--listen_addresses=127.0.0.1",
                "--port=" + port,
                "--unix_socket_directories=",
                "--ssl_cert_file=" + certificate,
                "--ssl_key_file=" + key);
        ObjectNode saved =
                Folder.connection("db", "postgres", "127.0.0.1", port).put("database", "postgres");
        return start(temp, postgres, "jdbc:postgresql://127.0.0.1:" + port + "/postgres", saved);
    }

    static TestDatabase mariadb(Path temp, String... options) throws Exception {
        List<String> common = List.of(
                "--no-defaults",
                "--datadir=" + temp.resolve("data"),
                "--tmpdir=" + temp,
                "--user=" + System.getProperty("user.name"),
                "--innodb-log-file-size=4M",
                "--innodb-flush-log-at-trx-commit=0");
        ProcessBuilder mariadbd = new ProcessBuilder(Programs.find("mariadbd"));
        ProcessBuilder install = new ProcessBuilder(Programs.find("mariadb-install-db"));
        install.command().addAll(common);
        install.command().addAll(List.of("--skip-test-db", "--skip-name-resolve"));
        Programs.run(install);
        Path init = Files.writeString(temp.resolve("init.sql"), """
                SET NAMES utf8mb4;
                CREATE DATABASE shop CHARACTER SET utf8mb4;
                GRANT ALL ON *.* TO admin@'127.0.0.1' IDENTIFIED BY '%s' WITH GRANT OPTION;
                """.formatted(PASSWORD));
        int port = Programs.freePort();
        mariadbd.command().addAll(common);
        mariadbd.command()
                .addAll(List.of(
                        "--bind-address=127.0.0.1",
                        "--port=" + port,
                        "--socket=" + temp.resolve("s"),
                        "--skip-name-resolve",
                        "--init-file=" + init));
        mariadbd.command().addAll(List.of(options));
        mariadbd.environment().put("TZ", "CET-1CEST,M3.5.0,M10.5.0/3");
        ObjectNode saved = Folder.connection("db", "mysql", "127.0.0.1", port).put("database", "shop");
        return start(temp, mariadbd, "jdbc:mariadb://127.0.0.1:" + port + "/shop", saved);
    }

    /** PostgreSQL refuses to run as root. */
    private static ProcessBuilder unprivileged(Path folder, String... command) {
        List<String> all = new ArrayList<>();
        if (ROOT) {
            all.addAll(List.of(Programs.find("setpriv"), "--reuid=nobody", "--regid=65534", "--clear-groups"));
        }
        all.addAll(List.of(command));
        return new ProcessBuilder(all).directory(folder.toFile());
    }

    private static TestDatabase start(Path temp, ProcessBuilder command, String url, ObjectNode saved)
            throws Exception {
        Path log = temp.resolve("server.log");
        Process server =
                command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(server::destroy));
        List<Connection> admin = new ArrayList<>();
        Programs.await("the server starts", () -> {
            if (!server.isAlive()) {
                throw new IOException(Files.readString(log));
            }
            try {
                return Files.readString(log).matches("(?s).*ready (to accept|for) connections.*")
                        && admin.add(DriverManager.getConnection(url, "admin", PASSWORD));
            } catch (SQLException notYet) {
                return false;
            }
        });
        return new TestDatabase(saved.put("username", "admin").put("password", PASSWORD), admin.get(0), server);
    }

    /** Returns a copy, for the caller to change. */
    ObjectNode connection() {
        return saved.deepCopy();
    }

    void run(String... statements) throws SQLException {
        try (Statement statement = admin.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** Returns every value of a query, row after row. */
    List<String> values(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement statement = admin.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    values.add(rows.getString(column));
                }
            }
        }
        return values;
    }

    @Override
    public void close() throws SQLException {
        admin.close();
        if (server != null) {
            server.destroy();
            server.onExit().join();
        }
    }
}
