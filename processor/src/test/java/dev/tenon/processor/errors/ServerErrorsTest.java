package dev.tenon.processor.errors;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.processor.testing.Findings.compile;
import static dev.tenon.processor.testing.Findings.compileMembers;
import static java.util.stream.Collectors.joining;

import dev.tenon.processor.report.Rule;
import dev.tenon.spi.server.TenonVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Mistakes in a server as a whole, and the warnings. */
class ServerErrorsTest {
    private static final String ALLOW_SIZE = " To allow it, add @SuppressWarnings(\"tenon:HostLimit\").";

    @Test
    void duplicateToolAcrossClasses() {
        compile("""
                @McpServer(name = "app", include = More.class)
                class App { /** A. */ @McpTool void listAll() {} }
                class More { /** B. */ @McpTool(name = "list_all") void everything() {} }
                """)
                .has(
                        "\"list_all\"",
                        "[DuplicateName] App.listAll and More.everything are both the tool list_all. Rename one.")
                .andNothingElse();
    }

    @Test
    void tasksWithoutTheirModule() {
        String advice =
                " needs the dependency dev.tenon:tenon-tasks:" + TenonVersion.VALUE + ". Add it to the project.";
        compile("""
                @McpServer(name = "app") class App {
                    /** A. */ @McpTool(task = true) void slow() {}
                    /** B. */ @McpTool void other(Scheduler scheduler) { scheduler.startTask(); }
                }
                record Scheduler(int size) { void startTask() {} }
                class Helper { void help(dev.tenon.McpContext context) { context.startTask(); } }
                """)
                .has("true) void slow", "[MissingDependency] task = true" + advice)
                .has("class Helper", "[MissingDependency] startTask()" + advice)
                .andNothingElse();
    }

    @Test
    void twoServersOfOneName() {
        compile("""
                @McpServer(name = "app") class App {}
                @McpServer(name = "app") class Other {}
                """)
                .has("\"app\") class Other", "[DuplicateName] App is also the server app. Rename one.")
                .andNothingElse();
    }

    @Test
    void serverNameThatHostsReject() {
        compile("@McpServer(name = \"my server\") class App {}")
                .has(
                        "\"my server\"",
                        "[BadName] Hosts reject the server name \"my server\": it must start with a letter and hold only ASCII letters, digits, _ and -. Use name = \"my-server\".")
                .andNothingElse();
    }

    @Test
    void includedClassWithNothingToServe() {
        compile("@McpServer(name = \"app\", include = String.class) class App {}")
                .has(
                        ".class)",
                        "[BadInclude] String has no @McpTool, @McpPrompt or @McpResource method. Annotate one, or take the class off the list.")
                .andNothingElse();
    }

    @Test
    void typeThatNoProcessorGenerates() {
        compileMembers("/** Finds. */ @McpTool void find(List<Qeury> queries) {}")
                .has(
                        "queries",
                        "[UnresolvedType] find.queries: Qeury was not found, and no processor generated it. Check the import and the class path.")
                .has("Qeury", "cannot find symbol\n  symbol:   class Qeury\n  location: class App")
                .andNothingElse();
    }

    @Test
    void classOfTheGeneratedName() {
        compile("@McpServer(name = \"app\") class App {}\nclass AppMcp {}")
                .has(
                        "class App {}",
                        "[ProcessorFailure] The code for App could not be written: Attempt to recreate a file for type AppMcp. If a class of yours has that name, rename it.")
                .andNothingElse();
    }

    @Test
    void classThatNoServerIncludes() {
        compile("class App { /** Pings. */ @McpTool void ping() {} }")
                .has(
                        "class App",
                        "[NotServed] No server in this compilation includes App, so its methods are not served. Add it to include in an"
                                + " @McpServer, or mark it @McpServer itself. To allow it, add @SuppressWarnings(\"tenon:NotServed\").")
                .andNothingElse();
    }

    @Test
    void classThatNoServerIncludesIsStillChecked() {
        compile("class App { /** Pings. */ @McpTool private void ping() {} }")
                .has("ping(", "[Inaccessible] ping is private, so the server cannot call it. Remove 'private'.")
                .andNothingElse();
    }

    @Test
    void sizesThatHostsCut() {
        compileMembers("""
                /** %s */ @McpTool void verbose() {}
                /** Long. */ @McpTool void %s() {}
                /** Wide. */ @McpTool void wide(@McpParam(description = "%s") int n) {}
                """.formatted("x".repeat(1025), "n".repeat(41), "y".repeat(4000)))
                .has(
                        "verbose(",
                        "[HostLimit] This tool's description has 1025 characters, and some hosts cut it at 1024. Shorten it."
                                + ALLOW_SIZE)
                .has(
                        "nnn",
                        "[HostLimit] This tool's name has 41 characters, and hosts that put the server's name before it may cut or drop one past 40. Shorten either."
                                + ALLOW_SIZE)
                .has(
                        "wide(",
                        "[HostLimit] This tool's input schema has 4118 bytes, and some hosts strip one past 4000. Take fewer or smaller types."
                                + ALLOW_SIZE)
                .andNothingElse();
    }

    @Test
    void moreToolsThanHostsTake() {
        compileMembers(IntStream.range(0, 41)
                        .mapToObj(i -> "/** A. */ @McpTool void tool" + i + "() {}\n")
                        .collect(joining()))
                .has(
                        "\"app\"",
                        "[HostLimit] The server has 41 tools, and some hosts drop those past 40. Split it, or merge tools."
                                + ALLOW_SIZE)
                .andNothingElse();
    }

    @Test
    void warningsCanBeSuppressed() {
        compile("""
                @SuppressWarnings("tenon:NotServed")
                class App { /** %s */ @SuppressWarnings("tenon:HostLimit") @McpTool void verbose() {} }
                """.formatted("x".repeat(1025))).andNothingElse();
    }

    @Test
    void theManualExplainsEveryRule() throws IOException {
        List<String> documented = Pattern.compile("(?m)^\\| `(\\w+)` \\|")
                .matcher(Files.readString(Path.of("../docs/compile-errors.md")))
                .results()
                .map(row -> row.group(1))
                .toList();

        assertThat(documented)
                .containsExactlyElementsIn(
                        Arrays.stream(Rule.values()).map(Rule::tag).toList());
    }
}
