package dev.tenon.samples.databricks.settings;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.ToolException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

final class SettingsTest {
    @TempDir
    Path folder;

    private Settings settings(String file, Map<String, String> environment) throws IOException {
        Path path = Files.writeString(folder.resolve("settings.env"), file);
        return CommandLine.populateCommand(new Settings(environment), "--env-file", path.toString());
    }

    private static String failure(Executable action) {
        return assertThrows(ToolException.class, action).getMessage();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DATABRICKS_TOKEN=a#$1=",
                "\uFEFFDATABRICKS_TOKEN=a#$1=\r\n\r\n",
                "# DATABRICKS_TOKEN=old\nKEY=\"another\nprogram's\"\n  export DATABRICKS_TOKEN = 'a#$1='  # mine",
                "DATABRICKS_TOKEN=old\ndatabricks_token=\"a#$1=\"",
                "DATABRICKS_TOKEN= a#$1= # mine"
            })
    void readsAFileHoweverItWasSaved(String file) throws IOException {
        assertThat(settings(file, Map.of()).read(Settings.TOKEN.optional())).hasValue("a#$1=");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DATABRICKS_TOKEN=",
                "DATABRICKS_TOKEN= # later",
                "DATABRICKS_TOKEN= #later",
                "DATABRICKS_TOKEN=\"\""
            })
    void anEmptyValueIsUnset(String file) throws IOException {
        assertThat(settings(file, Map.of()).read(Settings.TOKEN.optional())).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"DATABRICKS_TOKEN hush", "DATABRICKS_TOKEN=\"hush", "DATABRICKS_TOKEN=hush hush"})
    void namesABadLineWithoutQuotingIt(String line) throws IOException {
        Settings settings = settings("\n" + line, Map.of());

        assertThat(failure(settings::workspace)).startsWith("Line 2 of ");
        assertThat(failure(settings::workspace)).doesNotContain("hush");
    }

    @Test
    void namesAWrongEncoding() throws IOException {
        Settings settings = settings("", Map.of());
        Files.writeString(settings.file().path(), "DATABRICKS_HOST=h", UTF_16);

        assertThat(failure(settings::workspace)).contains("not UTF-8");
    }

    @Test
    void theEnvironmentWinsUnlessItIsBlank() throws IOException {
        Settings settings = settings(
                "DATABRICKS_ALLOW_WRITES=true\nDATABRICKS_SQL_WAREHOUSE_ID=w",
                Map.of("DATABRICKS_ALLOW_WRITES", "False", Settings.WAREHOUSE_ID.name(), " "));

        assertThat(settings.allowWrites()).isFalse();
        assertThat(settings.warehouseId()).hasValue("w");
    }

    @Test
    void aFileCannotClaimToBeApps() throws IOException {
        Settings settings = settings("DATABRICKS_APP_NAME=a\nDATABRICKS_APP_PORT=1\nDATABRICKS_RUN_AS=app", Map.of());

        assertThat(settings.runAs()).isEqualTo(RunAs.TOKEN_OWNER);
        assertThat(settings.port()).isEqualTo(8000);
    }

    @Test
    void blankVariablesDoNotMeanApps() throws IOException {
        assertThat(settings("", Map.of(Settings.APP_NAME.name(), "", "DATABRICKS_APP_PORT", "9000"))
                        .onApps())
                .isFalse();

        Settings blankPort = settings("", Map.of(Settings.APP_NAME.name(), "a", "DATABRICKS_APP_PORT", ""));
        assertThat(blankPort.onApps()).isFalse();
        assertThat(blankPort.port()).isEqualTo(8000);
    }

    @Test
    void guessesAtNoValue() throws IOException {
        Settings settings = settings(
                "DATABRICKS_RUN_AS=ap\nDATABRICKS_ALLOW_WRITES=yes\nDATABRICKS_TIMEOUT_SECONDS=120",
                Map.of(Settings.APP_NAME.name(), "a", "DATABRICKS_APP_PORT", "1"));

        assertThat(failure(settings::runAs)).isEqualTo("DATABRICKS_RUN_AS must be caller or app.");
        assertThat(failure(settings::allowWrites)).isEqualTo("DATABRICKS_ALLOW_WRITES must be true or false.");
        assertThat(failure(settings::timeout)).endsWith("from 1 to 100.");
    }

    @ParameterizedTest
    @CsvSource({
        "'', '', https://a.test?o=1, saved",
        "'', 2, https://a.test?o=2,",
        "a.test, '', https://a.test?o=1, saved",
        "a.test/?o=3, '', https://a.test?o=3,",
        "a.test/?o=3, 2, https://a.test?o=2,",
        "b.test, '', https://b.test,"
    })
    void theSavedIdAndProfileAreOnlyForTheSavedWorkspace(String host, String id, String workspace, String profile)
            throws IOException {
        Settings settings = settings(
                "DATABRICKS_HOST=a.test\nDATABRICKS_WORKSPACE_ID=1\nDATABRICKS_CONFIG_PROFILE=saved",
                Map.of("DATABRICKS_HOST", host, "DATABRICKS_WORKSPACE_ID", id));

        assertThat(settings.workspace().toString()).isEqualTo(workspace);
        assertThat(settings.profile(settings.workspace()).orElse(null)).isEqualTo(profile);
    }

    @ParameterizedTest
    @ValueSource(strings = {"my team", "Ada's", "#1", "a\"b $c"})
    void whatIsSavedIsReadBack(String value) throws IOException {
        EnvFile file = settings("DATABRICKS_OLD=1", Map.of()).file();

        file.update(Map.of("DATABRICKS_CONFIG_PROFILE", value, "DATABRICKS_OLD", ""));

        assertThat(file.read()).containsExactly("DATABRICKS_CONFIG_PROFILE", value);
    }
}
