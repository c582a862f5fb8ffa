package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.toSet;

import dev.tenon.ServerSettings;
import dev.tenon.http.Http;
import dev.tenon.http.auth.Introspection;
import dev.tenon.http.auth.OAuth;
import dev.tenon.spi.ServerBuilder;
import dev.tenon.tasks.Tasks;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds docs/settings.md to the code. The starter's SettingsTest does the same for the Spring Boot properties. */
class SettingsPageTest {
    private static final Path RUNTIME = Path.of("../runtime");
    private static final String VARIABLE = "(MCP_[A-Z_]+|LOG_LEVEL)";

    @Test
    void theTablesHaveExactlyTheVariablesThatTheRuntimeReads() throws IOException {
        StringBuilder sources = new StringBuilder();
        try (Stream<Path> files = Files.walk(RUNTIME)) {
            for (Path file : files.filter(SettingsPageTest::isMainSource).toList()) {
                sources.append(Files.readString(file));
            }
        }

        Set<String> read = find("\"" + VARIABLE + "\"", sources.toString());

        assertThat(read).contains("MCP_PORT");
        assertThat(find("(?m)^\\| `" + VARIABLE + "`", page())).containsExactlyElementsIn(read);
    }

    @Test
    void theTablesHaveExactlyTheOptionsForServing() throws IOException {
        String source = Files.readString(RUNTIME.resolve("cli/src/main/java/dev/tenon/cli/internal/ServeCommand.java"));

        Set<String> options = find("names = \"(--[a-z-]+)\"", source);

        assertThat(options).contains("--port");
        assertThat(find("(?m)^\\| `\\w+`, `(--[a-z-]+)`", page())).containsExactlyElementsIn(options);
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                ServerSettings.class,
                Http.Settings.class,
                OAuth.class,
                Introspection.class,
                Tasks.class,
                ServerBuilder.class
            })
    void theTablesHaveEveryMethodThatSetsSomething(Class<?> settings) throws IOException {
        Set<String> setters = Stream.of(settings.getMethods())
                .filter(method -> method.getReturnType() == settings)
                .map(Method::getName)
                .collect(toSet());
        String rows = String.join("\n", find("(?m)^(\\|.*)$", page()));

        assertThat(setters).isNotEmpty();
        assertThat(find("`(?:\\w+\\.)?(\\w+)[`(]", rows)).containsAtLeastElementsIn(setters);
    }

    private static boolean isMainSource(Path file) {
        Path inRuntime = RUNTIME.relativize(file);
        return file.toString().endsWith(".java")
                && inRuntime.subpath(1, inRuntime.getNameCount()).startsWith("src/main");
    }

    private static String page() throws IOException {
        return Files.readString(Path.of("../docs/settings.md"));
    }

    private static Set<String> find(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .collect(toSet());
    }
}
