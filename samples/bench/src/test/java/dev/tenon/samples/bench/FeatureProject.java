package dev.tenon.samples.bench;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The project that {@link Features} times, with any number of tools and skills. Its libraries are the benchmark's own. */
final class FeatureProject {
    private static final String LIBRARIES = System.getProperty("libraries");

    /** The two kinds of order have the same JSON. The any-getter and any-setter take one of them to Jackson. */
    private static final String SOURCE = """
            package app;
            import com.fasterxml.jackson.annotation.*;
            import dev.tenon.*;
            import jakarta.validation.constraints.*;
            import java.util.*;

            @SuppressWarnings("tenon:HostLimit")
            @McpServer(name = "app", skills = "skills", naming = Naming.AS_WRITTEN)
            public class App {
                public enum Sort { ASC, DESC }
                public static class Order {
                    public long id;
                    public String customerName;
                    @Min(1) public int count;
                    public java.time.Instant placedAt;
                    public List<String> tags;
                    public Sort sort;
                }
                public static class OpenOrder extends Order {
                    @JsonAnyGetter @JsonAnySetter public Map<String, Object> more = new HashMap<>();
                }
                private volatile int notes;

                public static void main(String[] args) {
                    var builder = AppMcp.builder();
                    if (System.getProperty("database") != null) {
                        var pool = new com.zaxxer.hikari.HikariDataSource();
                        pool.setJdbcUrl(System.getProperty("database"));
                        builder.with(dev.tenon.tasks.Tasks.storedIn(pool));
                    }
                    builder.build().run(args);
                }

                /** Returns the text. */
                @McpTool String echo(String text) { return text; }
                /** Returns the orders. */
                @McpTool List<Order> generated(List<Order> orders) { return orders; }
                /** Returns the orders. */
                @McpTool List<OpenOrder> jackson(List<OpenOrder> orders) { return orders; }
                /** Returns a text of this length. */
                @McpTool(task = true) String fill(int length) { return "x".repeat(length); }
                /** Sets how many notes there are. */
                @McpTool void keepNotes(int count) { notes = count; }
                /** One note. */
                @McpResource("notes://{number}") int note(int number) { return number; }
                @McpResourceList("notes://{number}") List<ResourceDefinition> allNotes() {
                    return java.util.stream.IntStream.rangeClosed(1, notes)
                            .mapToObj(number -> ResourceDefinition.of("notes://" + number, "Note " + number)).toList();
                }
            """;

    private static final String TOOL = """
                record Order#(String customer, @Min(1) @Max(100) int count, List<String> tags, Sort sort) {}
                /** Places an order of kind #, and returns it as it was stored. */
                @McpTool Order# place#(Order# order) { return order; }
            """;

    private final Path root;

    /** Each added tool takes and returns a constrained record of its own. */
    FeatureProject(Path root, int addedTools, int skills) throws IOException {
        this.root = root;
        StringBuilder source = new StringBuilder(SOURCE);
        for (int i = 0; i < addedTools; i++) {
            source.append(TOOL.replace("#", Integer.toString(i)));
        }
        write(source(), source + "}");
        for (int i = 0; i < skills; i++) {
            write(
                    root.resolve("skills/skill-" + i + "/SKILL.md"),
                    "---\nname: skill-" + i + "\ndescription: Does a job.\n---\n" + "One more step.\n".repeat(200));
        }
    }

    Path source() {
        return root.resolve("src/main/java/app/App.java");
    }

    void compile() throws IOException, InterruptedException {
        Path classes = root.resolve("classes");
        Child.run(new ProcessBuilder(
                Field.JAVA + "c",
                "-cp",
                LIBRARIES,
                "-processorpath",
                LIBRARIES,
                "-Atenon.root=" + root,
                "-d",
                classes.toString(),
                source().toString()));
    }

    List<String> command(String... arguments) {
        List<String> command = new ArrayList<>(
                List.of(Field.JAVA, "-cp", root.resolve("classes") + File.pathSeparator + LIBRARIES, "app.App"));
        command.addAll(List.of(arguments));
        return command;
    }

    /** With the option that the Maven plugin gives it. */
    ProcessBuilder reloading() {
        return new ProcessBuilder(
                        Field.JAVA, "-XX:TieredStopAtLevel=1", "-cp", LIBRARIES, "dev.tenon.dev.Reload", "app.App")
                .directory(root.toFile())
                .redirectError(Redirect.DISCARD);
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
