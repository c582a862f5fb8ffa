package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.tests.Client.text;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stderr that nobody reads holds up nothing, and one that is read loses nothing. */
@Tag("slow")
class StderrTest {
    /** Several times what the pipe and the server's queue hold. */
    private static final int LINES = 20_000;

    private static final String BURST = "{lines:" + LINES + "}";

    private static Launch launch(boolean logback) {
        return logback ? Launch.chatty().withLogback() : Launch.chatty();
    }

    private static List<Integer> numbers(String regex, String err) {
        return Pattern.compile(regex)
                .matcher(err)
                .results()
                .map(match -> Integer.valueOf(match.group(1)))
                .toList();
    }

    private static void assertWhole(String err) {
        List<Integer> printed = numbers("line-(\\d+)\\.{200}\\R", err);
        assertThat(printed.size()).isEqualTo(LINES);
        assertThat(printed).isEqualTo(IntStream.range(0, LINES).boxed().toList());
        assertThat(err.contains("dropped")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void callsGoOnAndTheProcessEndsWhileNobodyReads(boolean logback) throws IOException {
        try (Client client = launch(logback).connect()) {
            client.child.pauseErr();
            for (int i = 0; i < 3000; i++) {
                assertThat(text(client.call("print", "{lines:5}"))).isEqualTo("printed");
            }
            client.call("print_at_exit", BURST);

            assertThat(client.child.finish().exitCode()).isEqualTo(0);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void soTheyDoOverHttp(boolean logback) throws Exception {
        try (Remote server = Remote.streamable(launch(logback).env("MCP_PORT", "0"))) {
            server.child.pauseErr();
            Web web = server.connect(Client.MODERN);

            assertThat(web.call("print", BURST).resultText()).isEqualTo("printed");
            assertThat(web.call("print", BURST).resultText()).isEqualTo("printed");
            server.child.terminate();
            assertThat(server.child.exitCode()).isEqualTo(143);
        }
    }

    @Test
    void aReaderThatComesBackLearnsHowManyLinesItMissed() throws Exception {
        try (Client client = Launch.chatty().connect()) {
            client.child.pauseErr();
            client.call("print", BURST);
            client.child.resumeErr();
            client.child.awaitErr("because stderr was not read");
            client.call("print", "{lines:1}");
            String err = client.child.finish().err();

            List<Integer> dropped = numbers("(?m)^dev.tenon: dropped (\\d+) lines, because stderr was not read$", err);
            assertThat(dropped).hasSize(1);
            // Besides the burst, one line was printed after it, and the burst's own call log was dropped.
            assertThat(numbers("line-(\\d+)\\.{200}\\R", err).size() + dropped.get(0))
                    .isEqualTo(LINES + 2);
            assertThat(err.substring(err.indexOf("not read"))).matches("not read\\Rline-0\\.+\\R.*outcome=OK.*\\R");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBurstJustBeforeTheEndIsKept(boolean logback) throws IOException {
        try (Client client = launch(logback).connect()) {
            client.start("tools/call", "{name:'print',arguments:" + BURST + "}");

            assertWhole(client.child.finish().err());
        }
    }

    @Test
    void whatAShutdownHookPrintsIsKept() throws IOException {
        try (Client client = Launch.chatty().connect()) {
            client.call("print_at_exit", BURST);
            client.child.terminate();

            assertWhole(client.child.outcome().err());
        }
    }

    @Test
    void whatAToolPrintsBeforeItExitsIsKept() throws IOException {
        try (Client client = Launch.chatty().connect()) {
            client.start("tools/call", "{name:'print_and_exit',arguments:" + BURST + "}");
            Child.Outcome outcome = client.child.outcome();

            assertWhole(outcome.err());
            assertThat(outcome.exitCode()).isEqualTo(7);
        }
    }

    @Test
    void aCommandWaitsForItsReader() throws Exception {
        try (Child child = Launch.chatty().start("call", "print", "lines=" + LINES)) {
            child.pauseErr();
            child.awaitErr("line-0");
            // Longer than a server would wait. Any length must give the same result.
            Thread.sleep(2000);
            child.resumeErr();

            assertWhole(child.finish().err());
        }
    }
}
