package dev.tenon.archetype;

import static com.google.common.truth.Truth.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Adds the manual's lines to projects that have a build of their own. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class MavenPluginIT {
    private static final String JAVA_HOME = System.getProperty("java.home");
    private static final String LOMBOK =
            "<groupId>org.projectlombok</groupId><artifactId>lombok</artifactId><version>1.18.48</version>";

    /** It compiles only if Lombok runs, and its answer shows whether the module's own compiler argument was passed. */
    private static final String SERVER = """
            package shop;

            @dev.tenon.McpServer(name = "shop", include = tools.Prices.class)
            public class Shop {
                @lombok.Value
                public static class Hours {
                    boolean parametersKept;
                }

                /** Says when the shop is open. */
                @dev.tenon.McpTool
                public Hours hours() {
                    return new Hours(Hours.class.getConstructors()[0].getParameters()[0].isNamePresent());
                }
            }
            """;

    @TempDir
    Path root;

    /** It comes first and downloads what both need, as the other JDK has its own trusted certificates. */
    @Test
    @Order(1)
    void severalModulesBesideLombok() throws Exception {
        buildSeveralModules(JAVA_HOME);
    }

    @Test
    void severalModulesBesideLombokOnAnotherJdk() throws Exception {
        buildSeveralModules(GoldenProject.required("OTHER_JDK"));
    }

    private void buildSeveralModules(String javaHome) throws Exception {
        GoldenProject golden = GoldenProject.copyTo(root.resolve("golden"));
        golden.write("pom.xml", module("golden", ""));
        writeParent("golden", "tools", "class-path", "listed");
        write("tools/pom.xml", module("tools", ""));
        write("tools/src/main/java/tools/Prices.java", """
                package tools;

                @SuppressWarnings("tenon:NotServed")
                public class Prices {
                    /** Prices an item, in cents. */
                    @dev.tenon.McpTool
                    public int price(String item) {
                        return 5;
                    }
                }
                """);
        writeServer("class-path", "<compilerArgs>-parameters,-Xlint:all,-Werror</compilerArgs>", "");
        String listed = "<compilerArgs><arg>-parameters</arg></compilerArgs><annotationProcessorPaths><path>" + LOMBOK
                + "</path></annotationProcessorPaths>";
        writeServer("listed", listed, """
                <plugin>
                  <groupId>org.springframework.boot</groupId><artifactId>spring-boot-maven-plugin</artifactId><version>3.5.16</version>
                  <executions><execution><goals><goal>repackage</goal></goals></execution></executions>
                </plugin>""");

        Commands.maven(root, javaHome, "verify");

        golden.assertGoldenFilesIn("target/generated-sources/annotations", "target/classes");
        assertThat(entries("tools")).doesNotContain("dev/tenon/McpTool.class");
        assertThat(entries("listed")).containsAtLeast("BOOT-INF/classes/shop/Shop.class", "BOOT-INF/lib/tools-1.jar");
        for (String server : List.of("class-path", "listed")) {
            List<String> java = Commands.javaCommand(jar(server));
            assertThat(Commands.run(root, JAVA_HOME, java, "call", "hours")).contains("\"parameters_kept\": true");
            assertThat(Commands.run(root, JAVA_HOME, java, "list")).contains("Prices an item, in cents.");
        }
    }

    @Test
    void aNamedModuleServes() throws Exception {
        GoldenProject golden = GoldenProject.copyTo(root.resolve("golden"));
        golden.write("pom.xml", module("golden", ""));
        writeParent("golden");
        golden.write("src/main/java/module-info.java", """
                module library {
                    requires dev.tenon.runtime;
                    requires com.fasterxml.jackson.annotation;
                    requires jakarta.validation;
                    requires org.jspecify;
                }""");
        Commands.maven(
                golden.root(),
                JAVA_HOME,
                "compile",
                "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies");

        assertThat(Commands.run(
                        golden.root(),
                        JAVA_HOME,
                        List.of(
                                Path.of(JAVA_HOME, "bin", "java").toString(),
                                "-p",
                                "target/classes" + File.pathSeparator + "target/dependency",
                                "--add-modules",
                                "ALL-MODULE-PATH",
                                "-m",
                                "library/library.LibraryMcp",
                                "call",
                                "search",
                                "query={\"text\":\"Emma\"}")))
                .contains("\"items\"");
    }

    private void writeParent(String... modules) throws Exception {
        String own = "<maven.compiler.release>17</maven.compiler.release></properties>";
        write("pom.xml", """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>com.example</groupId><artifactId>parent</artifactId><version>1</version>
                  <packaging>pom</packaging>
                  <modules><module>%s</module></modules>
                  %s
                </project>
                """.formatted(
                        String.join("</module><module>", modules),
                        GoldenProject.setUpFromTheManual("xml").replace("</properties>", own)));
    }

    private void writeServer(String name, String compilerSettings, String plugins) throws Exception {
        write(name + "/src/main/java/shop/Shop.java", SERVER);
        write(name + "/pom.xml", module(name, """
                <dependencies>
                  <dependency><groupId>com.example</groupId><artifactId>tools</artifactId><version>1</version></dependency>
                  <dependency>%s<scope>provided</scope></dependency>
                </dependencies>
                <build><plugins>
                  <plugin>
                    <artifactId>maven-compiler-plugin</artifactId><version>3.14.1</version>
                    <configuration>%s</configuration>
                  </plugin>
                  %s
                </plugins></build>
                """.formatted(LOMBOK, compilerSettings, plugins)));
    }

    private static String module(String name, String more) {
        return """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <parent><groupId>com.example</groupId><artifactId>parent</artifactId><version>1</version></parent>
                  <artifactId>%s</artifactId>
                  %s
                </project>
                """.formatted(name, more);
    }

    private Path jar(String module) {
        return root.resolve(module + "/target/" + module + "-1.jar");
    }

    private List<String> entries(String module) throws Exception {
        try (ZipFile zip = new ZipFile(jar(module).toFile())) {
            return zip.stream().map(Object::toString).toList();
        }
    }

    private void write(String path, String text) throws Exception {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text);
    }
}
