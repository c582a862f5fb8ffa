package dev.tenon.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.internal.version.Version;
import dev.tenon.processor.testing.Build;
import dev.tenon.processor.testing.Project;
import dev.tenon.processor.testing.Served;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Servers that span jars, generated types and other processors. */
class BuildsTest {
    private static final String LIBRARY_TOOLS = """
            @SuppressWarnings("tenon:NotServed")
            public class Orders {
                /**
                 * Finds an order.
                 *
                 * @param orderIds which ones
                 */
                @McpTool Order find(List<@Positive Integer> orderIds, @Nullable String note, Order like) { return like; }
            }
            """;
    private static final String LIBRARY_RECORD = """
            /** @param lines what was bought */
            public record Order(List<@Size(max = 3) @Nullable String> lines, @Nullable String note, @JsonProperty("ID") @Min(1) int id, String @Nullable [] tags, Optional<State> state, Optional<DayOfWeek> day) {
                public enum State { OPEN, CLOSED, ABANDONED }
            }
            """;
    private static final String SERVER = "@McpServer(name = \"app\", include = lib.Orders.class) class App {}";

    @TempDir
    Path folder;

    private Project project(String name) {
        return new Project(folder.resolve(name));
    }

    private Project library(String name) {
        return project(name).source("lib.Orders", LIBRARY_TOOLS).source("lib.Order", LIBRARY_RECORD);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClassFromAJarGivesWhatItsSourceGives(boolean ecj) throws IOException {
        Map<String, String> fromSource = new TreeMap<>(
                library("whole").source("app.App", SERVER).javac().assertClean().outputs());
        fromSource.keySet().removeIf(path -> path.startsWith("META-INF/tenon/lib."));
        Project app = project("app")
                .library(library("lib").javac().assertClean().jar())
                .source("app.App", SERVER);

        Build build = ecj ? app.ecj() : app.javac();

        Map<String, String> fromJar = build.assertClean().outputs();
        assertThat(fromJar.keySet()).isEqualTo(fromSource.keySet());
        fromSource.forEach(
                (path, text) -> assertWithMessage(path).that(fromJar.get(path)).isEqualTo(text));
        assertThat(build.serve("app.AppMcp")
                        .call("find", "{\"order_ids\": [0], \"like\": {\"lines\": [null, \"long\"], \"ID\": 1}}"))
                .isEqualTo(
                        "error: order_ids[0]: must be greater than 0, got 0\nlike.lines[1]: must have at most 3 characters, got 4");
    }

    @Test
    void aModuleOfPlainRecordsKeepsTheirJavadoc() throws IOException {
        Path jar = project("lib")
                .source("lib.Order", LIBRARY_RECORD)
                .javac()
                .assertClean()
                .jar();
        Served server = project("app")
                .library(jar)
                .source(
                        "App",
                        "@McpServer(name = \"app\") class App { /** A. */ @McpTool void put(lib.Order order) {} }")
                .javac()
                .serve("AppMcp");

        assertThat(server.inputSchema("put")
                        .at("/properties/order/properties/lines/description")
                        .asString())
                .isEqualTo("what was bought");
    }

    @Test
    void recordedJavadocOfFormat1IsRead() throws IOException {
        Path jar = project("lib")
                .source(
                        "lib.Tools",
                        "public class Tools { @McpTool public String find(String orderId) { return orderId; } }")
                .file(
                        "classes/META-INF/tenon/lib.Tools.json",
                        Files.readAllBytes(Path.of("src/test/resources/formats/javadoc-1.json")))
                .processors()
                .javac()
                .jar();

        JsonNode tool = project("app")
                .library(jar)
                .source("App", "@McpServer(name = \"app\", include = lib.Tools.class) class App {}")
                .javac()
                .serve("AppMcp")
                .listed("tools", "find");

        assertThat(tool.get("description").asString()).isEqualTo("Finds an order.");
        assertThat(tool.at("/inputSchema/properties/order_id/description").asString())
                .isEqualTo("the id on the receipt");
    }

    @Test
    void aJarBuiltWithoutTheProcessorIsNamed() throws IOException {
        Path jar = library("lib").processors().javac().jar();

        project("app")
                .library(jar)
                .source("App", SERVER)
                .javac()
                .findings()
                .has(
                        ".class",
                        "[BadInclude] Orders was compiled without tenon-processor, so its parameter names and Javadoc are lost. Add the processor to that module's build.")
                .has(
                        ".class",
                        "[MissingDescription] Orders.find has no description in its jar. Add tenon-processor to that module's build, or set description.")
                .andNothingElse();
    }

    @Test
    void aRuntimeOfAnotherVersionIsAnError() throws IOException {
        Path jar = project("old")
                .processors()
                .source(
                        "dev.tenon.internal.version.Version",
                        "public class Version { public static final String VALUE = \"0.0.1\"; }")
                .javac()
                .jar();

        project("app")
                .library(jar)
                .source("App", "@McpServer(name = \"app\") class App {}")
                .javac()
                .findings()
                .has(
                        "class App",
                        "[VersionMismatch] tenon-processor is " + Version.VALUE
                                + " but tenon-runtime is 0.0.1. Give both the same version.")
                .andNothingElse();
    }

    @Test
    void onlyAServerNeedsJava17() {
        assertThat(project("lib")
                        .flags("--release", "11")
                        .source("Plain", "class Plain {}")
                        .javac()
                        .succeeded())
                .isTrue();
        project("app")
                .flags("--release", "11")
                .source("App", "@McpServer(name = \"app\") class App {}")
                .javac()
                .findings()
                .has(
                        "class App",
                        "[VersionMismatch] A server needs Java 17 or later, but this is compiled as Java 11."
                                + " Compile with --release 17. In Maven, set the property maven.compiler.release.")
                .andNothingElse();
    }

    @Test
    void toolsAreInheritedWithTheirTypeArguments() {
        Served server = project("app")
                .source("Store", """
                        abstract class Store<T> {
                            /** Saves. */ @McpTool List<T> save(T item) { return List.of(item); }
                            /** Counts. */ @McpTool int count() { return 0; }
                        }""")
                .source(
                        "App",
                        "@McpServer(name = \"app\") class App extends Store<App.Item> { record Item(int id) {} @Override int count() { return 7; } }")
                .javac()
                .serve("AppMcp");

        assertThat(server.call("save", "{\"item\": {\"id\": 1}}")).isEqualTo("{\"result\":[{\"id\":1}]}");
        assertThat(server.call("count", "{}")).isEqualTo("7");
    }

    @Test
    void constraintsAndJavadocCountWhereverTheyStandAmongOverrides() {
        Served server =
                project("app").source("Api", """
                        interface Api {
                            /** A. */ @McpTool int a(int n);
                            /**
                             * B.
                             * @param n how many
                             */
                            @McpTool int b(@Max(5) @McpParam(name = "num") int n);
                        }""").source("App", """
                        @McpServer(name = "app") class App implements Api {
                            @Override public int a(@Max(5) int n) { return n; }
                            /** @param count {@inheritDoc} */
                            @Override @McpTool public int b(int count) { return count; }
                        }""").javac().serve("AppMcp");

        assertThat(server.call("a", "{\"n\": 99}")).isEqualTo("error: n: must be at most 5, got 99");
        assertThat(server.call("b", "{\"num\": 99}")).isEqualTo("error: num: must be at most 5, got 99");
        assertThat(server.inputSchema("b").at("/properties/num/description").asString())
                .isEqualTo("how many (at most 5)");
    }

    @Test
    void aSupertypesArgumentsKeepTheirAnnotationsInAJar() throws IOException {
        Path jar = project("lib")
                .source("lib.Holder", "public class Holder<T> { public T value; }")
                .source("lib.Name", "public class Name extends Holder<@Nullable String> {}")
                .javac()
                .jar();
        Served server = project("app")
                .library(jar)
                .source(
                        "App",
                        "@McpServer(name = \"app\") class App { /** A. */ @McpTool lib.Name name() { return new lib.Name(); } }")
                .javac()
                .serve("AppMcp");

        assertThat(server.call("name", "{}")).isEqualTo("{}");
    }

    @Test
    void aClassThatNeedsArgumentsHasNoMainAndMustBeSupplied() throws Exception {
        Build build = project("app")
                .source("App", "@McpServer(name = \"app\") class App { App(int n) {} /** A. */ @McpTool void a() {} }")
                .javac();

        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {build.assertClean().classes().toUri().toURL()})) {
            assertThat(Arrays.stream(loader.loadClass("AppMcp").getMethods())
                            .map(Method::getName)
                            .toList())
                    .doesNotContain("main");
        }
        assertThat(assertThrows(IllegalStateException.class, () -> build.serve("AppMcp")))
                .hasMessageThat()
                .isEqualTo(
                        "Call app(...) on the builder before build(): that class cannot be built without arguments.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void typesThatAnotherProcessorGeneratesAreWaitedFor(boolean ecj) {
        Project project = project("app")
                .processors(
                        new McpProcessor(),
                        new Generator(
                                "public record Late(java.util.List<Later> items, @org.jspecify.annotations.Nullable String note) {}",
                                "public record Later(int n) { public static final String TEXT = \"Generated.\"; }",
                                "public class Last { /** B. */ @dev.tenon.McpTool int extra() { return 2; } }"))
                .source("gen.App", """
                        @McpServer(name = "app", include = Last.class)
                        class App {
                            record Wrapper(Late late, List<@Min(1) Integer> counts, @Nullable String note) {}
                            /** A. */ @McpTool Late echo(Wrapper wrapper, List<@Min(1) Integer> more) { return wrapper.late(); }
                            @McpTool(description = Later.TEXT) void described() {}
                        }
                        """);
        Served server = (ecj ? project.ecj() : project.javac()).serve("gen.AppMcp");

        assertThat(server.call(
                        "echo", "{\"wrapper\": {\"late\": {\"items\": [{\"n\": 1}]}, \"counts\": []}, \"more\": []}"))
                .isEqualTo("{\"items\":[{\"n\":1}]}");
        assertThat(server.call("echo", "{\"wrapper\": {\"late\": {\"items\": []}, \"counts\": [0]}, \"more\": [0]}"))
                .isEqualTo("error: wrapper.counts[0]: must be at least 1, got 0\nmore[0]: must be at least 1, got 0");
        assertThat(server.call("extra", "{}")).isEqualTo("2");
        assertThat(server.listed("tools", "described").get("description").asString())
                .isEqualTo("Generated.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void lombokBeansWorkInEitherOrderOfProcessors(boolean lombokFirst) throws ReflectiveOperationException {
        Processor lombok = Class.forName("lombok.launch.AnnotationProcessorHider$AnnotationProcessor")
                .asSubclass(Processor.class)
                .getConstructor()
                .newInstance();
        Served server = project("app")
                .processors(
                        lombokFirst
                                ? new Processor[] {lombok, new McpProcessor()}
                                : new Processor[] {new McpProcessor(), lombok})
                .source(
                        "User",
                        "@lombok.Data public class User { /** Who. */ @NotBlank private String name; private boolean isAdmin; private @Nullable Point home; }")
                .source("Point", "@lombok.Value public class Point { int x; List<@Min(0) Integer> y; }")
                .source(
                        "App",
                        "@McpServer(name = \"app\") class App { /** A. */ @McpTool User echo(User user) { return user; } }")
                .javac()
                .serve("AppMcp");
        String user = "{\"name\":\"Ann\",\"admin\":true,\"home\":{\"x\":1,\"y\":[2]}}";

        assertThat(server.call("echo", "{\"user\": " + user + "}")).isEqualTo(user);
        assertThat(server.call("echo", "{\"user\": " + user.replace("[2]", "[-2]") + "}"))
                .isEqualTo("error: user.home.y[0]: must be at least 0, got -2");
        assertThat(server.inputSchema("echo")
                        .at("/properties/user/properties/name/description")
                        .asString())
                .startsWith("Who.");
    }

    /** Writes one type in each round. */
    private static final class Generator extends AbstractProcessor {
        private final Deque<String> sources;

        Generator(String... sources) {
            this.sources = new ArrayDeque<>(List.of(sources));
        }

        @Override
        public Set<String> getSupportedAnnotationTypes() {
            return Set.of("*");
        }

        @Override
        public SourceVersion getSupportedSourceVersion() {
            return SourceVersion.latestSupported();
        }

        @Override
        public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            String source = sources.poll();
            if (source != null) {
                try (Writer out = processingEnv
                        .getFiler()
                        .createSourceFile("gen." + source.split("[ (]", -1)[2])
                        .openWriter()) {
                    out.write("package gen; " + source);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return false;
        }
    }
}
