package dev.tenon.samples.bench;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Times two of the samples from the spawn to their first real answer, started plainly and as installed. */
final class RealServers {
    private static final int ROUNDS = 11;
    private static final String PLAIN = "Plain, ms";
    private static final String INSTALLED = "Installed, ms";
    private static final String PLAIN_MEMORY = "Plain, MiB";
    private static final String INSTALLED_MEMORY = "Installed, MiB";
    private static final Work QUERY = new Work(
            "dbx_execute_query", "{\"connection_name\":\"shop\",\"sql\":\"SELECT name FROM customers\"}", "Lovelace");
    private static final Work ZONE = new Work("get_zone", "{\"zone_id\":\"Z-001\"}", "structuredContent");

    private record Start(String row, boolean installed, List<String> command, Work work) {}

    private final Path samples;
    private final Path scratch;
    private final Map<String, String> variables = new LinkedHashMap<>();
    private final List<Start> starts = new ArrayList<>();

    private RealServers(Path sample) throws IOException {
        samples = sample.resolve("..").normalize();
        scratch = Files.createDirectories(sample.resolve("target/scratch/real"));
    }

    /** Measures on this JDK, and on the one in {@code OTHER_JDK} if that is set. */
    static void measure(Path sample) throws IOException, InterruptedException, SQLException {
        RealServers servers = new RealServers(sample);
        servers.writeDbxFolder();
        for (String java : Field.javas()) {
            servers.add("DBX on SQLite", java, "dbx", QUERY);
            servers.add("Drill-site `--demo`", java, "drillsite", ZONE, "--demo");
        }
        servers.nativeDbx()
                .ifPresent(program -> servers.starts.add(
                        new Start("DBX's own native server", false, List.of(program.toString()), QUERY)));
        Table table = new Table("First real call", PLAIN, INSTALLED, PLAIN_MEMORY, INSTALLED_MEMORY);
        for (int round = 0; round < ROUNDS; round++) {
            for (Start start : servers.starts) {
                servers.time(start, table);
            }
        }
        System.out.println(table.markdown());
    }

    private void add(String name, String java, String sample, Work work, String... options)
            throws IOException, InterruptedException {
        Path jar = samples.resolve(sample + "/target/" + sample + ".jar");
        String row = name + ", " + Field.jdkOf(java);
        List<String> plain = new ArrayList<>(List.of(java, "-jar", jar.toString()));
        plain.addAll(List.of(options));
        Installed installed = Installed.of(java, jar, scratch, options)
                .learn(variables, server -> new StdioClient(server, Revision.HANDSHAKE).call(work));
        starts.add(new Start(row, false, plain, work));
        starts.add(new Start(row, true, installed.command(), work));
    }

    private void time(Start start, Table table) throws IOException, InterruptedException {
        ProcessBuilder builder = Child.isolated(start.command(), variables);
        long began = System.nanoTime();
        try (Child server = new Child(builder)) {
            new StdioClient(server, Revision.HANDSHAKE).call(start.work());
            table.add(start.row(), start.installed() ? INSTALLED : PLAIN, (System.nanoTime() - began) / 1e6);
            table.add(start.row(), start.installed() ? INSTALLED_MEMORY : PLAIN_MEMORY, server.peakMemory());
            server.process.getOutputStream().close();
            server.process.waitFor();
        }
        if (start.installed()) {
            new Installed(start.command()).awaitTraining();
        }
    }

    /** Writes a folder as DBX keeps it, with one connection. */
    private void writeDbxFolder() throws IOException, SQLException {
        Path folder = Files.createTempDirectory(scratch, "dbx");
        String database = folder.resolve("shop.db").toString();
        String shop = """
                {"id":"shop","name":"shop","db_type":"sqlite","host":%s,"port":0,"username":"","password":""}""".formatted(JsonMapper.shared().writeValueAsString(database));
        variables.putAll(Map.of("DBX_DATA_DIR", folder.toString(), "HOME", scratch.toString()));
        URL[] jar = {samples.resolve("dbx/target/dbx.jar").toUri().toURL()};
        try (URLClassLoader drivers = new URLClassLoader(jar)) {
            for (Driver driver : ServiceLoader.load(Driver.class, drivers)) {
                if (driver.acceptsURL("jdbc:sqlite:")) {
                    execute(driver, database, "CREATE TABLE customers AS SELECT 'Ada Lovelace' AS name");
                    execute(driver, folder + "/dbx.db", """
                            CREATE TABLE app_settings (id INTEGER PRIMARY KEY, settings_json TEXT);
                            CREATE TABLE connections (id TEXT PRIMARY KEY, config_json TEXT NOT NULL);
                            INSERT INTO connections VALUES ('shop', '%s')""".formatted(shop.replace("'", "''")));
                }
            }
        }
    }

    private static void execute(Driver driver, String file, String sql) throws SQLException {
        try (Connection connection = driver.connect("jdbc:sqlite:" + file, new Properties());
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        }
    }

    /** It is there after {@code npm ci} in that folder. */
    private Optional<Path> nativeDbx() throws IOException {
        Path packages = samples.resolve("dbx/src/test/dbx-server/node_modules");
        try (Stream<Path> files = Files.isDirectory(packages) ? Files.walk(packages) : Stream.empty()) {
            return files.filter(file -> file.endsWith("bin/dbx-mcp")).findFirst();
        }
    }
}
