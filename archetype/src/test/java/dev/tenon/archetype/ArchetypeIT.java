package dev.tenon.archetype;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.PrintStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Builds are slow, so the tests share one project, in order. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class ArchetypeIT {
    private static GeneratedProject project;
    private static String firstLog;
    private static Map<String, Long> firstJar;

    @BeforeAll
    static void generateAndBuild(@TempDir Path temp) throws Exception {
        Path parent = Files.createDirectory(temp.resolve("my projects"));
        project = GeneratedProject.generate(parent, "Acme.Weather_Station-Server");
        firstLog = project.build("verify", "-Dtenon.acceptContract");
        firstJar = project.jarContents();
    }

    @Test
    @Order(1)
    void buildsWithoutWarningsAndRunsItsTest() {
        assertThat(firstLog).doesNotContain("[WARNING]");
        assertThat(firstLog).contains("Tests run: 3, Failures: 0, Errors: 0, Skipped: 0");
    }

    @Test
    @Order(2)
    void servesItsToolResourceAndPrompt() throws Exception {
        assertThat(project.run("call", "greet", "name=Ada").strip()).isEqualTo("Hello, Ada!");
        assertThat(project.run("read", "app://about")).contains("Acme.Weather_Station-Server greets");
        assertThat(project.run("prompt", "welcome", "name=Ada")).containsMatch("(?s)Call greet for Ada.*\n## Style");
        assertThat(firstJar).containsKey("META-INF/mcp/acme-weather-sta.json");
    }

    @Test
    @Order(3)
    void hasTheFilesThatArchetypesTendToLose() throws Exception {
        assertThat(Files.isExecutable(file("mvnw"))).isTrue();
        assertThat(Files.readString(file("mvnw.cmd"))).contains("distributionUrl");
        assertThat(Files.readString(file(".mvn/wrapper/maven-wrapper.properties")))
                .contains("distributionUrl");
        assertThat(Files.readAllLines(file("pom.xml")).size()).isAtMost(40);
        assertThat(Files.readAllLines(file(".gitignore"))).contains("target/");
        assertThat(Files.readAllLines(file("README.md")))
                .containsAtLeast("# Acme.Weather_Station-Server", "## Build and try");
    }

    @Test
    @Order(4)
    void anUnchangedProjectIsNeitherCompiledNorPackagedAgain() throws Exception {
        FileTime built = Files.getLastModifiedTime(project.jar());

        assertThat(project.build("verify", "-DskipTests")).doesNotContainMatch("Compiling|Building jar");
        assertThat(Files.getLastModifiedTime(project.jar())).isEqualTo(built);
    }

    @Test
    @Order(5)
    void aPlainBuildShowsAnAddedEditedOrDeletedPrompt() throws Exception {
        Path prompt = file("prompts/farewell.md");

        Files.writeString(prompt, "Call {{tool:gone}}.");
        assertThat(project.buildToFail("compile")).contains("farewell.md:1");

        Files.writeString(prompt, "Say goodbye.");
        project.build("package", "-DskipTests");
        assertThat(project.run("prompt", "farewell")).contains("Say goodbye.");

        editKeepingTheTime(prompt, "goodbye", "so long");
        project.build("package", "-DskipTests");
        assertThat(project.run("prompt", "farewell")).contains("Say so long.");

        Files.delete(prompt);
        project.build("package", "-DskipTests");
        assertThat(project.jarContents()).containsExactlyEntriesIn(firstJar);
    }

    @Test
    @Order(6)
    void whatIsRemovedBreaksTheContractAndLeavesTheJar() throws Exception {
        Path app = file("src/main/java/com/my_company/App.java");
        Path clock = file("src/main/java/com/my_company/Clock.java");
        String service = "META-INF/services/org.slf4j.spi.SLF4JServiceProvider";
        Path resource = file("src/main/resources/" + service);
        String originalApp = Files.readString(app);
        String originalPom = Files.readString(file("pom.xml"));
        Files.writeString(app, originalApp.replace("prompts = ", "include = Clock.class, prompts = "));
        Files.writeString(clock, """
                package com.my_company;

                final class Clock {
                    /** Tells the time. */
                    @dev.tenon.McpTool
                    String time() {
                        return "noon";
                    }

                    public static void main(String[] args) {
                        System.out.println("The project's own main");
                        AppMcp.builder().build().run(args);
                    }
                }
                """);
        Files.createDirectories(resource.getParent());
        Files.writeString(resource, "# The project's own");
        Files.writeString(file("pom.xml"), originalPom.replace("<scope>test</scope>", ""));
        project.build("verify", "-DskipTests", "-Dtenon.acceptContract");
        assertThat(project.jarContents()).containsKey("dev/tenon/testing/TestClient.class");
        try (FileSystem jar = FileSystems.newFileSystem(project.jar())) {
            assertThat(Files.readString(jar.getPath(service))).startsWith("# The project's own\ndev.tenon.");
        }

        editKeepingTheTime(clock, "time()", "hour()");
        assertThat(project.buildToFail("verify", "-DskipTests"))
                .containsMatch("(?s)tool time: renamed to hour.*-Dtenon.acceptContract");
        assertThat(project.run("call", "hour").lines().toList()).containsExactly("The project's own main", "noon");

        Files.delete(clock);
        Files.delete(resource);
        Files.writeString(app, originalApp);
        Files.writeString(file("pom.xml"), originalPom);
        Files.delete(file("src/test/java/com/my_company/AppTest.java"));
        assertThat(project.build("package")).doesNotContain("Tests run");
        assertThat(project.jarContents()).containsExactlyEntriesIn(firstJar);
    }

    @Test
    @Order(7)
    @Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void theDevProfileServesOnStdioAndReloads() throws Exception {
        List<String> command = new ArrayList<>(Commands.mavenCommand());
        command.addAll(List.of("-q", "-Pdev"));
        Process maven = new ProcessBuilder(command)
                .directory(project.root().toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Path prompt = file("prompts/late.md");
        try (BufferedReader answers = maven.inputReader(UTF_8);
                PrintStream requests = new PrintStream(maven.getOutputStream(), true, UTF_8)) {
            requests.println("""
                    {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}
                    {"jsonrpc":"2.0","method":"notifications/initialized"}""");
            assertWithMessage("the first line on stdout")
                    .that(answers.readLine())
                    .startsWith("{\"jsonrpc\"");

            Files.writeString(prompt, "Saved while serving.");
            assertThat(answers.readLine()).contains("list_changed");
            requests.println(
                    "{\"jsonrpc\":\"2.0\",\"id\":2,\"method\":\"prompts/get\",\"params\":{\"name\":\"late\"}}");
            assertThat(answers.lines()
                            .filter(line -> line.contains("\"id\":2"))
                            .findFirst()
                            .orElseThrow())
                    .contains("Saved while serving.");

            maven.getOutputStream().close();
            assertThat(maven.waitFor()).isEqualTo(0);

        } finally {
            maven.destroy();
            Files.deleteIfExists(prompt);
        }
    }

    @Test
    @Order(8)
    void theJarLeavesOutWhatOnlyBuildsAndTestsNeed() {
        assertThat(String.join(" ", firstJar.keySet())).doesNotContainMatch("dev/tenon/(dev|processor|testing)/");
    }

    @Test
    @Order(9)
    @DisabledOnOs(OS.WINDOWS)
    @Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aBuildDisturbsNeitherARunningServerNorAStart() throws Exception {
        Path app = file("src/main/java/com/my_company/App.java");
        Files.writeString(app, Files.readString(app).replace("Hello, ", "A very good day, "));

        List<String> answers = Rebuild.whileServing(
                project.command(),
                List.of(project.jar()),
                () -> project.build("package", "-DskipTests"),
                "\"method\":\"tools/call\",\"params\":{\"name\":\"greet\",\"arguments\":{\"name\":\"Ada\"}}",
                "\"method\":\"resources/read\",\"params\":{\"uri\":\"app://about\"}");

        assertThat(answers.get(0)).contains("Hello, Ada!");
        assertThat(answers.get(1)).contains("greets");
        assertThat(project.run("call", "greet", "name=Ada").strip()).isEqualTo("A very good day, Ada!");
    }

    private static void editKeepingTheTime(Path file, String from, String to) throws Exception {
        FileTime time = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(Files.writeString(file, Files.readString(file).replace(from, to)), time);
    }

    private static Path file(String path) {
        return project.root().resolve(path);
    }
}
