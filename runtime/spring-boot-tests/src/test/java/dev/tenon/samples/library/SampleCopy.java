package dev.tenon.samples.library;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** A copy of the sample, changed as a user would change it, and built by real Maven. */
record SampleCopy(Path root) {
    private static final Path SAMPLE = Path.of("../../samples/spring-boot");
    private static final String SOURCES = "src/main/java/dev/tenon/samples/library/";
    private static final String APPLICATION = SOURCES + "LibraryApplication.java";

    static SampleCopy create(Path root) throws IOException {
        FileSystemUtils.copyRecursively(SAMPLE.resolve("src"), root.resolve("src"));
        Files.copy(SAMPLE.resolve("pom.xml"), root.resolve("pom.xml"));
        Files.copy(
                Path.of(SOURCES.replace("main", "test"), "MoreKinds.java"), root.resolve(SOURCES + "MoreKinds.java"));
        return new SampleCopy(root)
                .replace("pom.xml", "<artifactId>library<", "<artifactId>" + root.getFileName() + "<")
                .replace(APPLICATION, "Lending.class", "Lending.class, MoreKinds.class");
    }

    /** The steps that the sample's README gives. */
    SampleCopy onBoot3() throws IOException {
        for (String file : List.of("Catalogue.java", "MoreKinds.java")) {
            replace(SOURCES + file, "org.springframework.ai.mcp.annotation", "org.springaicommunity.mcp.annotation");
        }
        return replace("pom.xml", "<version>4[.\\d]+<", "<version>" + System.getProperty("spring-boot3.version") + "<")
                .replace("pom.xml", "<spring-ai.version>[^<]+", "<spring-ai.version>1.1.2");
    }

    SampleCopy withSpringAisServer() throws IOException {
        FileSystemUtils.deleteRecursively(root.resolve("src/test"));
        return replace("pom.xml", "spring-ai-mcp-annotations", "spring-ai-starter-mcp-server-webmvc");
    }

    SampleCopy withSpringAisClient() throws IOException {
        FileSystemUtils.deleteRecursively(root.resolve("src/test"));
        return replace("pom.xml", "spring-ai-mcp-annotations", "spring-ai-starter-mcp-client");
    }

    SampleCopy withoutIncluding(String className) throws IOException {
        return replace(APPLICATION, className + "\\.class, ", "");
    }

    /** The application as it was before it moved. */
    SampleCopy withoutTenon() throws IOException {
        return replace("pom.xml", "(?s)<dependency>\\s*<groupId>dev.tenon<.*?</dependency>", "")
                // Spring Boot 3.5 does not bring these annotations.
                .replace(
                        "pom.xml",
                        "</dependencies>",
                        "<dependency><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.1</version></dependency>$0")
                .replace(APPLICATION, "import dev.tenon.McpServer;|@McpServer\\([^)]*\\)", "")
                .replace(APPLICATION, "@Bean", """
                        @Bean org.springframework.ai.tool.ToolCallbackProvider tools(Lending lending, MoreKinds more) {
                            return org.springframework.ai.tool.method.MethodToolCallbackProvider.builder().toolObjects(lending, more).build();
                        }
                        @Bean""")
                .replace(SOURCES + "Security.java", "\\.httpBasic", ".csrf(csrf -> csrf.disable()).httpBasic")
                .replace(
                        "src/main/resources/application.properties",
                        "\\A",
                        "spring.ai.mcp.server.protocol=STREAMABLE\n");
    }

    private SampleCopy replace(String file, String regex, String replacement) throws IOException {
        String text = Files.readString(root.resolve(file));
        assertThat(text).containsMatch(regex);
        Files.writeString(root.resolve(file), text.replaceAll(regex, replacement));
        return this;
    }

    Path jar() {
        return root.resolve("target/library.jar");
    }

    /** Builds and tests all the copies in a folder with one run of Maven. */
    static void buildAll(Path folder) throws IOException, InterruptedException {
        try (Stream<Path> copies = Files.list(folder)) {
            Files.writeString(folder.resolve("pom.xml"), """
                    <project><modelVersion>4.0.0</modelVersion><groupId>test</groupId><artifactId>all</artifactId>
                    <version>1</version><packaging>pom</packaging><modules>%s</modules></project>""".formatted(
                            copies.map(copy -> "<module>" + copy.getFileName() + "</module>")
                                    .collect(joining())));
        }
        Path log = folder.resolve("maven.log");
        ProcessBuilder maven = new ProcessBuilder(
                        Path.of(System.getProperty("maven.home"), "bin", File.separatorChar == '\\' ? "mvn.cmd" : "mvn")
                                .toString(),
                        "--batch-mode",
                        "-Dmaven.repo.local=" + System.getProperty("it.repository"),
                        "-Dmaven.repo.local.tail=" + System.getProperty("outer.repository") + ","
                                + System.getProperty("maven.repo.local.tail", ""),
                        "-DargLine=-XX:TieredStopAtLevel=1",
                        "package")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        maven.environment().put("JAVA_HOME", System.getProperty("java.home"));
        maven.environment().merge("MAVEN_OPTS", " -XX:TieredStopAtLevel=1", String::concat);
        int exitCode = maven.start().waitFor();
        assertWithMessage("%s", Files.readString(log)).that(exitCode).isEqualTo(0);
    }
}
