package dev.tenon.samples.databrickscli;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.ToolException;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfilesTest {
    private static final String LISTED =
            """
            {'profiles': [
              {'name': 'hostless', 'auth_type': ''},
              {'name': 'own', 'host': 'https://own.test', 'auth_type': 'pat'},
              {'name': 'mine', 'host': 'OWN.test/', BROWSER},
              {'name': 'one', 'host': 'https://shared.test', 'account_id': 'a', 'workspace_id': '1', BROWSER},
              {'name': 'two', 'host': 'https://shared.test/?o=2', BROWSER},
              {'name': 'account', 'host': 'https://shared.test', 'account_id': 'a', 'workspace_id': 'none', BROWSER},
              {'name': 'admin', 'host': 'https://twice.test', BROWSER},
              {'name': 'usual', 'host': 'https://twice.test', 'default': true, BROWSER},
              {'name': 'robot', 'host': 'https://robot.test', 'auth_type': ''}]}
            """.replace("BROWSER", "'auth_type': 'databricks-cli'").replace('\'', '"');

    private static Profiles profilesFor(String address) {
        return new Profiles(
                JsonObject.from(Json.parse(LISTED)).objects("profiles").stream()
                        .map(Profile::of)
                        .toList(),
                WorkspaceAddress.parse("It", address));
    }

    @ParameterizedTest
    @CsvSource({
        "own.test, mine",
        "own.test?o=5, mine",
        "shared.test?o=1, one",
        "shared.test?w=2, two",
        "shared.test?o=3,",
        "twice.test, usual",
        "robot.test,",
        "own.test:444,"
    })
    void findsTheUsersProfileOfThatVeryWorkspace(String address, String name) {
        assertThat(profilesFor(address).match().map(Profile::name).orElse(null)).isEqualTo(name);
    }

    @Test
    void doesNotGuessAmongWorkspaces() {
        assertThat(assertThrows(ToolException.class, profilesFor("shared.test")::match))
                .hasMessageThat()
                .containsMatch("one, two, account .* DATABRICKS_CONFIG_PROFILE");
    }

    @ParameterizedTest
    @CsvSource({"own.test", "shared.test?o=2"})
    void refusesANamedProfileOfAnotherWorkspace(String address) {
        assertThat(assertThrows(ToolException.class, () -> profilesFor(address).named("one")))
                .hasMessageThat()
                .startsWith("The profile one is for https://shared.test, workspace 1, not for");
    }

    @Test
    void aNewProfileTakesNoOthersName() {
        assertThat(profilesFor("robot.test").freeName()).isEqualTo("robot-2");
        assertThat(profilesFor("shared.test?o=3").freeName()).isEqualTo("shared-3");
    }
}
