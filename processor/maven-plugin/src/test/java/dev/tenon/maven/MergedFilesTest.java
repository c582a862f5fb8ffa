package dev.tenon.maven;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class MergedFilesTest {
    @Test
    void springFactoriesKeepTheClassesOfEveryJar() throws IOException {
        assertThat(merge(
                        "META-INF/spring.factories", "# One\r\nb.Key=\\\r\n  a.One,\r\n", "b.Key=a.Two\na.Key=a.Three"))
                .isEqualTo("a.Key=a.Three\nb.Key=a.One,a.Two\n");
    }

    @Test
    void theFirstJarsConfigurationComesLastAndSoWins() throws IOException {
        assertThat(merge("reference.conf", "size = 1", "size = 2")).isEqualTo("size = 2\nsize = 1\n");
    }

    @Test
    void log4jCategoriesAreCountedTogether() throws IOException {
        String name = "META-INF/org/apache/logging/log4j/core/config/plugins/Log4j2Plugins.dat";
        assertThat(merge(name, "\0\0\0\1a", "\0\0\0\2bc")).isEqualTo("\0\0\0\3abc");
    }

    private static String merge(String name, String first, String second) throws IOException {
        assertThat(MergedFiles.includes(name)).isTrue();
        return new String(
                MergedFiles.merge(name, List.of(first.getBytes(ISO_8859_1), second.getBytes(ISO_8859_1))), ISO_8859_1);
    }
}
