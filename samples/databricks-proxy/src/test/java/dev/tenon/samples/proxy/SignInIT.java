package dev.tenon.samples.proxy;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.samples.proxy.fake.FakeCli;
import dev.tenon.samples.proxy.fake.FrontDoor;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SignInIT extends Deployment {
    private static final String TOKEN = "auth token --host " + Client.WORKSPACE;
    private static final String LOGIN = "auth login --host " + Client.WORKSPACE;
    private static final String PROFILES = "auth profiles --skip-validate --output json";

    @Test
    void concurrentCallsShareOneLoginThatNoCancellationEnds() throws Exception {
        cli.signOut();
        cli.before("profiles", """
                echo '{"profiles": [{"name": "other", "host": "https://other.test"},
                  {"name": "my team", "host": "https://workspace.databricks.test/"}]}'; exit 0""");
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
                .containsExactly(TOKEN, PROFILES, LOGIN + " --profile=my team", TOKEN)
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
                    .containsExactly(TOKEN, TOKEN, TOKEN + " --force-refresh")
                    .inOrder();

            // A CLI older than 0.296 lacks the flag.
            cli.before("token", "[ -z \"$5\" ] || { echo \"Error: unknown flag: $5\" >&2; exit 1; }");
            door.intercept(any -> FrontDoor.response(401, JSON, "{}"));
            assertThat(Client.error(client.call(10, "refused"))).containsMatch("HTTP 401.*databricks " + LOGIN);
            assertThat(sent("refused")).hasSize(2);
            assertThat(cli.calls()).doesNotContain(LOGIN);
        }
        assertThat(app.writes.get()).isEqualTo(9);
    }

    @Test
    void eachFailureOfTheCliSaysWhatToDoAndNoneLasts() throws Exception {
        String token = FakeCli.TOKEN_PREFIX + 1;
        Map<String, String> advice = Map.of(
                "echo 'Error: a and b match h in cfg. Use --profile to specify which profile to use' >&2; exit 1",
                "DATABRICKS_CONFIG_PROFILE",
                "echo \"Error: No such command 'auth'.\" >&2; exit 2",
                "legacy Python CLI",
                "echo 'Error: refreshing " + token + ": dial tcp: no such host' >&2; exit 1",
                "refreshing [token]: dial tcp",
                "echo '{\"access_token\": " + token + "'; exit 0",
                "no usable token",
                "printf %s '{\"access_token\": \"" + token + "\\r\\nX: y\"}'; exit 0",
                "no usable token");
        try (Client client = connect()) {
            for (String script : advice.keySet()) {
                cli.before("token", script);
                assertThat(Client.error(client.call(1, "write"))).contains(advice.get(script));
            }
            assertThat(cli.calls()).doesNotContain(LOGIN);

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
