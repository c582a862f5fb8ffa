package dev.tenon.spring;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles the Java of the manual's pages that need Spring. */
class SpringPagesTest {
    private static final Pattern JAVA = Pattern.compile("(?ms)^```java\n(.*?^(?:public )?class (\\w+).*?)^```$");

    @ParameterizedTest
    @ValueSource(strings = {"migrating.md", "spring-boot.md"})
    void examplesCompile(String page, @TempDir Path folder) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "-Xlint:all,-processing,-path,-classfile",
                "-Werror",
                "-d",
                folder.toString(),
                "-cp",
                System.getProperty("java.class.path"),
                "-processor",
                "dev.tenon.processor.McpProcessor"));
        for (Matcher block = JAVA.matcher(Files.readString(Path.of("../../docs", page))); block.find(); ) {
            arguments.add(Files.writeString(folder.resolve(block.group(2) + ".java"), block.group(1))
                    .toString());
        }
        ByteArrayOutputStream messages = new ByteArrayOutputStream();

        int exitCode =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new));

        assertWithMessage("%s", messages.toString(UTF_8)).that(exitCode).isEqualTo(0);
    }
}
