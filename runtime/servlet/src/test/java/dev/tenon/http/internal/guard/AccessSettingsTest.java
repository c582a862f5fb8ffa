package dev.tenon.http.internal.guard;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.http.auth.OAuth;
import dev.tenon.spi.settings.Environment;
import dev.tenon.spi.settings.UsageException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccessSettingsTest {
    private static final String ISSUER = "https://issuer.example";
    private static final String RESOURCE = "https://mcp.example/mcp";
    private static final AccessSettings IN_CODE = new AccessSettings(
            List.of("code.example"),
            List.of("https://code.example"),
            "secret",
            List.of("read"),
            null,
            OAuth.of("https://code.example", "https://code.example/mcp"),
            false);

    private static AccessSettings with(Map<String, String> variables) {
        return IN_CODE.with(new Environment(variables));
    }

    @Test
    void withoutVariablesTheCodeDecides() {
        assertThat(with(Map.of())).isEqualTo(IN_CODE);
    }

    @Test
    void listsAreAddedTo() {
        AccessSettings settings = with(Map.of(
                "MCP_ALLOWED_HOSTS",
                "a.example, b.example",
                "MCP_ALLOWED_ORIGINS",
                "https://a.example",
                "MCP_SCOPES",
                "write"));

        assertThat(settings.hosts()).containsExactly("code.example", "a.example", "b.example");
        assertThat(settings.origins()).containsExactly("https://code.example", "https://a.example");
        assertThat(settings.grantedScopes()).containsExactly("read", "write");
    }

    @ParameterizedTest
    @CsvSource({"other, other", "' ', secret"})
    void tokenIsReplacedUnlessTheVariableIsBlank(String variable, String token) {
        assertThat(with(Map.of("MCP_AUTH_TOKEN", variable)).token()).isEqualTo(token);
    }

    @ParameterizedTest
    @CsvSource({"true, true", "TRUE, true", "false, false", "1, false"})
    void onlyTrueAllowsServingWithoutAuthorization(String variable, boolean allowed) {
        assertThat(with(Map.of("MCP_ALLOW_UNAUTHENTICATED", variable)).allowUnauthenticated())
                .isEqualTo(allowed);
    }

    @ParameterizedTest
    @CsvSource({"false, false", "0, false", "' ', true"})
    void theVariableWinsOverCodeThatAllowsServingWithoutAuthorization(String variable, boolean allowed) {
        AccessSettings open = new AccessSettings(List.of(), List.of(), null, List.of(), null, null, true);

        assertThat(open.with(new Environment(Map.of("MCP_ALLOW_UNAUTHENTICATED", variable)))
                        .allowUnauthenticated())
                .isEqualTo(allowed);
    }

    @Test
    void oauthAudienceDefaultsToTheResource() {
        assertThat(with(Map.of("MCP_OAUTH_ISSUER", ISSUER, "MCP_OAUTH_RESOURCE", RESOURCE))
                        .oauth())
                .isEqualTo(OAuth.of(ISSUER, RESOURCE));
    }

    @Test
    void oauthTakesAnAudienceAndKeys() {
        assertThat(with(Map.of(
                                "MCP_OAUTH_ISSUER",
                                ISSUER,
                                "MCP_OAUTH_RESOURCE",
                                RESOURCE,
                                "MCP_OAUTH_AUDIENCE",
                                "api",
                                "MCP_OAUTH_JWKS_URL",
                                ISSUER + "/keys"))
                        .oauth())
                .isEqualTo(OAuth.of(ISSUER, RESOURCE).withAudience("api").withKeys(ISSUER + "/keys"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"MCP_OAUTH_ISSUER", "MCP_OAUTH_RESOURCE", "MCP_OAUTH_AUDIENCE", "MCP_OAUTH_JWKS_URL"})
    void oneOAuthVariableAloneIsRefused(String name) {
        assertThat(assertThrows(UsageException.class, () -> with(Map.of(name, ISSUER))))
                .hasMessageThat()
                .contains("needs both");
    }

    @Test
    void printingLeavesOutTheToken() {
        assertThat(IN_CODE.toString()).doesNotContain("secret");
    }
}
