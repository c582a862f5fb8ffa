package dev.tenon.maven;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompilerOutputTest {
    @Test
    void sourcesThatAnotherPluginGeneratedStay(@TempDir Path target) throws IOException {
        Path generated = Files.createDirectory(target.resolve("annotations"));
        for (String name : List.of("QOrder", "AppMcp", "AppMcpCodecs", "AppMcpOrdersHandlers")) {
            Files.createFile(generated.resolve(name + ".java"));
        }
        CompilerOutput output = new CompilerOutput(target.resolve("classes"), generated);

        output.delete(List.of(generated.toString()), List.of(), Set.of());
        assertThat(Fingerprint.filesIn(generated)).containsExactly(generated.resolve("QOrder.java"));

        output.delete(List.of(), List.of(), Set.of());
        assertThat(Fingerprint.filesIn(generated)).isEmpty();
    }
}
