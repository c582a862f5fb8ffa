package dev.tenon.samples.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Times each feature on a small input and on a large one, to show how its cost grows. */
final class Features {
    private static final String SMALL = "Small, ms";
    private static final String LARGE = "Large, ms";
    private static final Pattern CURSOR = Pattern.compile("\"nextCursor\":(\"[^\"]+\")");
    private static final Pattern TASK_ID = Pattern.compile("\"taskId\":\"[^\"]+\"");

    private interface Action {
        void run() throws IOException, InterruptedException;
    }

    private final Table table = new Table("Feature: small and large", SMALL, LARGE);
    private final String column;
    private final boolean large;

    private Features(String column) {
        this.column = column;
        this.large = column.equals(LARGE);
    }

    /** With {@code POSTGRES_URL} set to the JDBC URL of a scratch database, tasks are also timed on that. */
    static void measure(Path sample) throws IOException, InterruptedException {
        Path scratch = sample.resolve("target/scratch");
        Features small = new Features(SMALL);
        Features large = new Features(LARGE);
        small.measure(new FeatureProject(scratch.resolve("small"), 3, 5));
        large.measure(new FeatureProject(scratch.resolve("large"), 500, 500));
        small.bundle(sample.resolve("target/bench.jar"), scratch);
        large.bundle(sample.resolveSibling("dbx").resolve("target/dbx.jar"), scratch);
        small.table.rows().forEach(row -> small.table.add(row, LARGE, large.table.median(row, LARGE)));
        System.out.println(small.table.markdown());
    }

    private void measure(FeatureProject project) throws IOException, InterruptedException {
        time("Compiling: 3 and 500 tools, with 5 and 500 skills", 0, large ? 1 : 3, project::compile);
        time("The first call of that server", 1, 7, () -> {
            try (Child server = new Child(project.command())) {
                new StdioClient(server, Revision.HANDSHAKE).call(Work.ECHO);
            }
        });
        time(
                "Its `call` command",
                1,
                5,
                () -> Child.run(new ProcessBuilder(project.command("call", "echo", "text=a"))));
        time("Its `list` command", 1, 5, () -> Child.run(new ProcessBuilder(project.command("list"))));
        reload(project);
        requests(project);
        tasks("in memory", project.command());
        for (String url : Stream.ofNullable(System.getenv("POSTGRES_URL")).toList()) {
            List<String> command = project.command();
            command.add(1, "-Ddatabase=" + url);
            tasks("on PostgreSQL", command);
        }
    }

    private void bundle(Path jar, Path scratch) throws IOException, InterruptedException {
        // The command starts the server, to try it.
        ProcessBuilder bundle = Child.isolated(
                Field.java(jar, "bundle", "--out", scratch.resolve("timed.mcpb").toString()),
                Map.of("PATH", System.getenv("PATH"), "HOME", scratch.toString(), "DBX_DATA_DIR", scratch.toString()));
        time("`bundle`: this sample and DBX", 0, 1, () -> Child.run(bundle));
    }

    private void reload(FeatureProject project) throws IOException, InterruptedException {
        try (Child server = new Child(project.reloading())) {
            StdioClient client = new StdioClient(server, Revision.HANDSHAKE);
            Path source = project.source();
            time("Its live reload, from a saved source", 1, 3, () -> {
                Files.writeString(source, Files.readString(source) + "\n");
                client.awaitNotification("notifications/tools/list_changed");
            });
        }
    }

    private void requests(FeatureProject project) throws IOException, InterruptedException {
        try (Child server = new Child(project.command())) {
            StdioClient client = new StdioClient(server, Revision.STATELESS);
            timeWarm("Its `skills/list`", () -> Work.require(client.request("skills/list", ""), "skill-4/SKILL.md"));
            Work echo = Work.echo("x".repeat(large ? 10_000_000 : 1000));
            timeWarm("`echo`: 1 kB and 10 MB", () -> client.call(echo));
            Work generated = Work.orders("generated", large ? 5000 : 1);
            timeWarm("Beans by generated code: 1 and 5,000", () -> client.call(generated));
            Work jackson = Work.orders("jackson", large ? 5000 : 1);
            timeWarm("The same by Jackson", () -> client.call(jackson));
            int notes = large ? 100_000 : 100;
            client.call(new Work("keepNotes", "{\"count\":" + notes + "}", "Done"));
            timeWarm("All pages of `resources/list`: 100 and 100,000", () -> listAll(client, "notes://" + notes));
        }
    }

    private static void listAll(StdioClient client, String lastUri) throws IOException {
        String page = client.request("resources/list", "");
        for (Matcher next = CURSOR.matcher(page); next.find(); next = CURSOR.matcher(page)) {
            page = client.request("resources/list", "\"cursor\":" + next.group(1));
        }
        Work.require(page, lastUri);
    }

    private void tasks(String store, List<String> command) throws IOException, InterruptedException {
        try (Child server = new Child(command)) {
            StdioClient client = new StdioClient(server, Revision.STATELESS);
            Work work = new Work("fill", "{\"length\":" + (large ? 10_000_000 : 1000) + "}", "xxxx");
            timeWarm("A task " + store + ", to its result: 1 kB and 10 MB", () -> {
                String reply = client.attempt(work);
                Matcher id = TASK_ID.matcher(reply);
                Work.require(reply, id.find() ? "working" : "a task");
                while (reply.contains("\"status\":\"working\"")) {
                    reply = client.request("tasks/get", id.group());
                }
                work.check(reply);
            });
        }
    }

    private void timeWarm(String row, Action action) throws IOException, InterruptedException {
        time(row, large ? 20 : 300, large ? 7 : 101, action);
    }

    private void time(String row, int warmUps, int rounds, Action action) throws IOException, InterruptedException {
        for (int round = -warmUps; round < rounds; round++) {
            long start = System.nanoTime();
            action.run();
            if (round >= 0) {
                table.add(row, column, (System.nanoTime() - start) / 1e6);
            }
        }
    }
}
