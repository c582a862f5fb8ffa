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
        assertThat(settings(file, Map.of()).find("DATABRICKS_TOKEN")).hasValue("a#$1=");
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
        assertThat(settings(file, Map.of()).find("DATABRICKS_TOKEN")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"DATABRICKS_TOKEN hush", "DATABRICKS_TOKEN=\"hush", "DATABRICKS_TOKEN=hush hush"})
    void namesABadLineWithoutQuotingIt(String line) throws IOException {
        Settings settings = settings("\n" + line, Map.of());

        assertThat(failure(settings::host)).startsWith("Line 2 of ");
        assertThat(failure(settings::host)).doesNotContain("hush");
    }

    @Test
    void namesAWrongEncoding() throws IOException {
        Settings settings = settings("", Map.of());
        Files.writeString(settings.file().path(), "DATABRICKS_HOST=h", UTF_16);

        assertThat(failure(settings::host)).contains("not UTF-8");
    }

    @Test
    void theEnvironmentWinsUnlessItIsBlank() throws IOException {
        Settings settings = settings(
                "DATABRICKS_ALLOW_WRITES=true\nDATABRICKS_SQL_WAREHOUSE_ID=w",
                Map.of("DATABRICKS_ALLOW_WRITES", "False", Settings.WAREHOUSE_ID, " "));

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
        assertThat(settings("", Map.of(Settings.APP_NAME, "", "DATABRICKS_APP_PORT", "9000"))
                        .onApps())
                .isFalse();

        Settings blankPort = settings("", Map.of(Settings.APP_NAME, "a", "DATABRICKS_APP_PORT", ""));
        assertThat(blankPort.onApps()).isFalse();
        assertThat(blankPort.port()).isEqualTo(8000);
    }

    @Test
    void guessesAtNoValue() throws IOException {
        Settings settings = settings(
                "DATABRICKS_RUN_AS=ap\nDATABRICKS_ALLOW_WRITES=yes\nDATABRICKS_TIMEOUT_SECONDS=120",
                Map.of(Settings.APP_NAME, "a", "DATABRICKS_APP_PORT", "1"));

        assertThat(failure(settings::runAs)).isEqualTo("DATABRICKS_RUN_AS must be caller or app.");
        assertThat(failure(settings::allowWrites)).isEqualTo("DATABRICKS_ALLOW_WRITES must be false or true.");
        assertThat(failure(settings::timeout)).endsWith("from 1 to 100.");
    }

    @ParameterizedTest
    @CsvSource({
        "dbc.example.com, https://dbc.example.com",
        "HTTPS://Dbc.example.com/browse?o=1#x, https://dbc.example.com",
        "http://localhost:8000/mcp/, http://localhost:8000",
        "localhost:8000, http://localhost:8000"
    })
    void takesAnAddressAsItWasPasted(String text, String origin) {
        assertThat(Addresses.origin("It", text).toString()).isEqualTo(origin);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://dbc.example.com",
                "http://localhost.example.com",
                "https://a:b@c",
                "ftp://a",
                "a b",
                "a;b",
                ""
            })
    void refusesAnAddressThatATokenShouldNotGoTo(String text) {
        assertThat(failure(() -> Addresses.origin("It", text))).startsWith("It must be an https address");
    }
}
