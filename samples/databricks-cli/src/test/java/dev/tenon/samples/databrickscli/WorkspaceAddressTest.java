package dev.tenon.samples.databrickscli;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.ToolException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkspaceAddressTest {
    @ParameterizedTest
    @CsvSource({
        "w.test/, https://w.test",
        "HTTPS://W.test/browse?o=12#x, \"https://w.test?o=12\"",
        "https://w.test/?foo=3&w=Ab-1&x=$(ls), \"https://w.test?w=Ab-1\"",
        "https://w.test?account_id=a1&workspace_id=7, \"https://w.test?o=7&a=a1\"",
        "https://w.test?o=, https://w.test",
        "localhost:8000/mcp/, http://localhost:8000"
    })
    void keepsTheIdsButNotThePageThatWasOpen(String given, String inACommand) {
        assertThat(WorkspaceAddress.parse("It", given).quoted()).isEqualTo(inACommand);
    }

    @ParameterizedTest
    @CsvSource({
        "'', Set It",
        "http://localhost.hush.test, https://",
        "ftp://localhost, https://",
        "http://a:hush@a.test, user name",
        "https://a hush, not a URL",
        "a;hush, not a URL",
        "https://a.test:99999, port",
        "https:///mcp, host",
        "https://a.test?o=$(hush), The id after o="
    })
    void refusesWithoutRepeating(String given, String cause) {
        String message = assertThrows(ToolException.class, () -> WorkspaceAddress.parse("It", given))
                .getMessage();

        assertThat(message).contains(cause);
        assertThat(message).doesNotContain("hush");
    }
}
