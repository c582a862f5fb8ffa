package dev.tenon.samples.proxy;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.samples.proxy.fake.FakeCli;
import dev.tenon.samples.proxy.fake.FrontDoor;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SignInIT extends Deployment {
    private static final String TOKEN = "auth token --host " + Client.WORKSPACE;
    private static final String LOGIN = "auth login --host " + Client.WORKSPACE;
    private static final String TEAM = " --profile=" + FakeCli.PROFILE;

    @Test
    void concurrentCallsShareOneLoginThatNoCancellationEnds() throws Exception {
        cli.signOut();
        cli.setProfile("other", "https://other.test", "", "databricks-cli");
        cli.before("login", "echo 'Open this link' >&2; until [ -f browser-done ]; do sleep 0.02; done");
        try (Client client = connect()) {
            client.start(1, "write");
            await(() -> client.everything().contains("Open this link"));
            for (int id = 2; id <= 5; id++) {
                client.start(id, "write");
            }
            client.cancel(1);
            // Its answer shows that the proxy has read all the lines before it.
            client.send("{'id':6}");
            client.answer(6);
            Files.createFile(folder.resolve("browser-done"));

            for (int i = 0; i < 4; i++) {
                assertThat(Client.text(client.next())).matches("[1-4]");
            }
        }
        assertThat(app.writes.get()).isEqualTo(4);
        assertThat(cli.calls())
                .containsExactly(TOKEN + TEAM, LOGIN + TEAM, TOKEN + TEAM)
                .inOrder();
    }

    @Test
    void tokensAreRefreshedBeforeTheyExpireAndOnceAfterA401() throws Exception {
        cli.issueShortLivedToken();
        try (Client client = connect()) {
            for (int id = 1; id <= 3; id++) {
                client.call(id, "write");
            }
            assertThat(door.requests().stream()
                            .map(request -> request.headers().get("Authorization"))
                            .toList())
                    .containsExactlyElementsIn(Stream.of(1, 2, 2)
                            .map(n -> "Bearer " + FakeCli.TOKEN_PREFIX + n)
                            .toList())
                    .inOrder();

            cli.revokeTokens();
            for (int id = 4; id <= 9; id++) {
                client.start(id, "write");
            }
            for (int i = 0; i < 6; i++) {
                assertThat(Client.text(client.next())).matches("[4-9]");
            }
            assertThat(cli.calls())
                    .containsExactly(TOKEN + TEAM, TOKEN + TEAM, TOKEN + " --force-refresh" + TEAM)
                    .inOrder();

            // A CLI older than 0.296 lacks the flag.
            cli.before("token", "[ -z \"$force\" ] || fail 'unknown flag: --force-refresh'");
            door.intercept(any -> FrontDoor.response(401, JSON, "{}"));
            assertThat(Client.error(client.call(10, "refused"))).containsMatch("HTTP 401.*databricks " + LOGIN);
            assertThat(sent("refused")).hasSize(2);
            assertThat(cli.calls().toString()).doesNotContain(LOGIN);
        }
        assertThat(app.writes.get()).isEqualTo(9);
    }

    @Test
    void eachFailureOfTheCliSaysWhatToDoAndNoneLasts() throws Exception {
        String token = FakeCli.TOKEN_PREFIX + 1;
        Map<String, String> advice = Map.of(
                "echo 'Error: refreshing " + token + ": dial tcp: no such host' >&2; exit 1",
                "refreshing [token]: dial tcp",
                "echo '{\"access_token\": " + token + "'; exit 0",
                "did not print JSON",
                "printf %s '{\"access_token\": \"" + token + "\\r\\nX: y\"}'; exit 0",
                "no usable token");
        try (Client client = connect()) {
            cli.before("profiles", "fail \"No such command 'auth'.\"");
            assertThat(Client.error(client.call(1, "write"))).contains("legacy Python CLI");
            cli.before("profiles", "");
            cli.setProfile("admin", Client.WORKSPACE, "", "databricks-cli");
            assertThat(Client.error(client.call(1, "write"))).contains("Name one in DATABRICKS_CONFIG_PROFILE");
            cli.setProfile("admin", Client.WORKSPACE, "", "pat");

            for (String script : advice.keySet()) {
                cli.before("token", script);
                assertThat(Client.error(client.call(1, "write"))).contains(advice.get(script));
            }
            assertThat(cli.calls().toString()).doesNotContain(LOGIN);

            cli.before("token", "");
            cli.signOut();
            cli.before("login", "echo 'Error: access_denied " + token + "' >&2; exit 1");
            assertThat(Client.error(client.call(2, "write"))).containsMatch("access_denied.*databricks " + LOGIN);
            assertThat(door.requests()).isEmpty();

            cli.before("login", "");
            assertThat(Client.text(client.call(3, "write"))).isEqualTo("1");
        }
    }

    @Test
    void anotherWorkspaceOfTheSameHostGetsAProfileOfItsOwn() throws Exception {
        cli.setProfile(FakeCli.PROFILE, Client.WORKSPACE, "1", "databricks-cli");
        try (Client client = new Client(command(), Map.of("PATH", cli.path(), "DATABRICKS_WORKSPACE_ID", "2"))) {
            assertThat(Client.text(client.call(1, "write"))).isEqualTo("1");
        }
        assertThat(cli.calls())
                .containsExactly(LOGIN + "?o=2 --profile=workspace-2", TOKEN + "?o=2 --profile=workspace-2")
                .inOrder();
    }

    @Test
    void theVariableWithTheIdWinsOverTheOneWithTheAddress() throws Exception {
        Map<String, String> variables = Map.of(
                "PATH", cli.path(), "DATABRICKS_HOST", Client.WORKSPACE + "?o=1", "DATABRICKS_WORKSPACE_ID", "2");
        cli.setProfile(FakeCli.PROFILE, Client.WORKSPACE, "1", "databricks-cli");
        try (Client client =
                new Client(Client.command(door.jvmOptions(), "--databricks-app-url", door.url()), variables)) {
            assertThat(Client.text(client.call(1, "write"))).isEqualTo("1");
        }
        assertThat(cli.calls()).contains(TOKEN + "?o=2 --profile=workspace-2");
    }

    @Test
    void noLoginErasesAProfilesOwnCredentials() throws Exception {
        cli.setProfile("robot", Client.WORKSPACE, "", "pat");
        try (Client client = new Client(command(), Map.of("PATH", cli.path(), "DATABRICKS_CONFIG_PROFILE", "robot"))) {
            assertThat(Client.error(client.call(1, "write"))).contains("would erase");
        }
        assertThat(cli.calls()).containsExactly(TOKEN + " --profile=robot");
    }

    @Test
    void aMissingCliIsAnErrorThatSaysToInstallIt() throws Exception {
        try (Client client =
                new Client(command(), Map.of("PATH", folder.resolve("empty").toString()))) {
            client.send(Client.INITIALIZE);
            assertThat(Client.error(client.answer(0))).contains("Install the Databricks CLI");
        }
    }

    @Test
    void stoppingTheProxyAnswersTheCallAndEndsTheLogin() throws Exception {
        cli.signOut();
        cli.before("login", "echo waiting >&2; exec sleep 100");
        try (Client client = connect()) {
            client.start(1, "write");
            await(() -> client.everything().contains("waiting"));
            ProcessHandle login = client.process().children().findFirst().orElseThrow();

            client.process().destroy();

            assertThat(Client.error(client.answer(1))).contains("The proxy was stopped");
            // An orphan that has ended may linger unreaped, but without its command.
            await(() -> login.info().command().isEmpty());
        }
    }

    @Test
    void aLoopbackAppNeedsNoWorkspaceAndNoToken() throws Exception {
        Map<String, String> environment = Map.of("PATH", cli.path(), "DATABRICKS_APP_URL", app.url.toString());
        try (Client client = new Client(Client.command(List.of()), environment)) {
            assertThat(Client.text(client.call(1, "write"))).isEqualTo("1");
        }
        assertThat(cli.calls()).isEmpty();
    }

    @Test
    void plainHttpBeyondLoopbackIsRefusedAtTheStart() throws Exception {
        Map<String, String> environment = Map.of(
                "PATH",
                cli.path(),
                "DATABRICKS_HOST",
                Client.WORKSPACE,
                "DATABRICKS_APP_URL",
                door.url().replace("https", "http"));
        try (Client client = new Client(Client.command(door.jvmOptions()), environment)) {
            assertThat(client.finish()).isEqualTo(2);
            assertThat(client.everything()).contains("must begin with https://");
        }
    }
}
