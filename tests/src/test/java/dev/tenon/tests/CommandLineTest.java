package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.tenon.tests.Client.json;
import static dev.tenon.tests.Client.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.internal.version.Version;
import dev.tenon.tests.Child.Outcome;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class CommandLineTest {
    private static String output(Launch launch, String... args) throws IOException {
        Outcome outcome = launch.run(args);
        assertWithMessage(outcome.err()).that(outcome.exitCode()).isEqualTo(0);
        return outcome.out().replace(System.lineSeparator(), "\n");
    }

    private static void assertFails(Outcome outcome, int exitCode, String message) {
        assertThat(outcome.err()).contains(message);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.exitCode()).isEqualTo(exitCode);
    }

    @Test
    void listIsLaidOutForAPerson() throws IOException {
        String list = output(Launch.showcase(), "list");

        Map<String, Integer> sizes = new HashMap<>();
        for (JsonNode tool : json(output(Launch.showcase(), "list", "--json")).required("tools")) {
            String shown = ((ObjectNode) tool)
                    .retain("name", "description", "inputSchema")
                    .toString();
            sizes.put(tool.path("name").asString(), shown.getBytes(UTF_8).length);
        }
        int total = sizes.values().stream().mapToInt(Integer::intValue).sum();

        assertThat(list)
                .startsWith("showcase 1.2.3\nShows one of everything.\n\nTools  (" + total
                        + " bytes of the model's context)\n");
        assertThat(list).contains("""
                  join  (read-only, %d bytes)
                      Joins words.
                        words: [string]  the words
                        limit: integer   how many to keep\
                """.formatted(sizes.get("join")));
        assertThat(list).contains("  notes://{id}  (text/plain)\n      One note.\n");
        assertThat(list).contains("        language?");
    }

    @Test
    void listAsJsonIsWhatAClientGets() throws IOException {
        try (Client client = Launch.showcase().connect()) {
            assertThat(json(output(Launch.showcase(), "list", "--json")).required("tools"))
                    .isEqualTo(client.result("tools/list", "{}").path("tools"));
        }
    }

    @Test
    void callReadsValuesByTheSchema() throws IOException {
        assertThat(output(Launch.showcase(), "call", "echo", "text=007=[x")).isEqualTo("007=[x\n");
        assertThat(output(Launch.showcase(), "call", "join", "words=a", "words=b", "limit=5"))
                .isEqualTo("{\n  \"count\": 2,\n  \"joined\": \"a+b\"\n}\n");
        assertThat(output(Launch.showcase(), "call", "join", "words=[\"\\u00e9\",\"b\"]", "limit=1"))
                .contains("\"joined\": \"é\"");
    }

    @Test
    void onlyTheResultIsOnStdout() throws IOException {
        Outcome noisy = Launch.showcase().run("call", "noisy");
        assertThat(noisy.out().strip()).isEqualTo("-1");
        assertThat(noisy.err()).contains("tool-noise");

        Outcome count = Launch.showcase().run("call", "count", "--json");
        assertThat(text(json(count.out()))).isEqualTo("counted");
        assertThat(count.err().lines().toList()).containsExactly("[1/2] half", "[2/2]");
    }

    @Test
    void mediaResourcesAndPromptsArePrinted() throws IOException {
        assertThat(output(Launch.showcase(), "call", "media"))
                .isEqualTo("caption\n[image/png, 3 bytes]\n[audio/wav, 3 bytes]\nembedded\nsecond: notes://b\n");
        assertThat(output(Launch.showcase(), "read", "notes://%C3%A9")).isEqualTo("note é\n");
        assertThat(Launch.showcase().run("read", "images://logo").outBytes())
                .isEqualTo(ByteBuffer.wrap(new byte[] {0, 1, (byte) 0xFF}));
        assertThat(output(Launch.showcase(), "prompt", "review", "code=x")).isEqualTo("Review this Java: x\n");
        assertThat(output(Launch.showcase(), "prompt", "talk", "turns=3"))
                .isEqualTo("user: Talk for 3\nassistant: second: notes://b\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            call join words=a limit=11  | 1 | limit: must be at most 10, got 11
            read notes://missing        | 1 | Resource not found
            call ehco                   | 2 | Did you mean echo?
            call echo hello             | 2 | name=value
            call echo text=a text=b     | 2 | takes one value
            lsit                        | 2 | Unmatched argument
            --transport pigeon          | 2 | --transport must be stdio, sse or streamable-http
            --port 9000                 | 2 | need --transport
            --transport sse --port high | 2 | --port must be a whole number
            """)
    void failureHasItsExitCode(String line, int exitCode, String message) throws IOException {
        assertFails(Launch.showcase().run(line.split(" ")), exitCode, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            call mode                       | live in north
            --demo call mode                | demo in north
            --region south call mode --demo | demo in south
            """)
    void ownOptionsAreSetBeforeSuppliersRun(String line, String mode) throws IOException {
        Outcome outcome = Launch.wired().run(line.split(" "));

        assertThat(outcome.out().strip()).isEqualTo(mode);
        assertThat(outcome.err()).contains("supplied closed");
    }

    @Test
    void ownOptionsApplyWhenServing() throws IOException {
        try (Client client = Launch.wired().connect("--demo")) {
            assertThat(text(client.call("mode", "{}"))).isEqualTo("demo in north");
            assertThat(client.child.finish().exitCode()).isEqualTo(0);
        }
    }

    @Test
    void defaultThatOnlyPicocliWouldApplyIsRefused() throws IOException {
        assertFails(Launch.wired().jvm("-Ddefaults=true").run("list"), 2, "Give the field an initial value");
    }

    @Test
    void ownCommandHasTheRealStreams() throws IOException {
        try (Child child = Launch.wired().start("shout")) {
            child.write("olé".getBytes(UTF_8));
            Outcome outcome = child.finish();

            assertThat(outcome.out()).isEqualTo("OLÉ");
            assertThat(outcome.exitCode()).isEqualTo(7);
        }
        assertThat(output(Launch.wired(), "--help")).containsMatch("(?s)--demo.*shout +Shout stdin");
    }

    @Test
    void missingModuleIsNamed() throws IOException {
        assertFails(Launch.showcase().withoutCli().run("list"), 2, "dev.tenon:tenon-cli:" + Version.VALUE);
        assertFails(
                Launch.showcase()
                        .withoutCli()
                        .withoutHttp()
                        .env("MCP_TRANSPORT", "SSE")
                        .run(),
                2,
                "dev.tenon:tenon-http:");
    }
}
