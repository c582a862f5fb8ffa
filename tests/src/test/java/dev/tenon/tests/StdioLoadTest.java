package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.tests.Client.json;
import static dev.tenon.tests.Client.text;

import dev.tenon.tests.fixtures.BusyMcp;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Many calls, and calls that misbehave, on stdio. */
@Tag("slow")
class StdioLoadTest {
    private static Launch busy() {
        return Launch.of(BusyMcp.class).env("LOG_LEVEL", "WARN");
    }

    /** Sends from another thread, since the answers must be read meanwhile. */
    private static CompletableFuture<Void> startMany(Client client, int count, String params) {
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        for (int i = 0; i < count; i++) {
                            client.start("tools/call", params);
                        }
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                work -> new Thread(work).start());
    }

    private static List<JsonNode> read(Client client, int count) throws IOException {
        List<JsonNode> messages = new ArrayList<>();
        while (messages.size() < count) {
            messages.add(client.read());
        }
        return messages;
    }

    private static long countOf(String text, List<JsonNode> answers) {
        return answers.stream()
                .filter(answer -> text(answer.path("result")).equals(text))
                .count();
    }

    @Test
    void twoThousandCallsRunAtOnce() throws IOException {
        try (Client client = busy().connect()) {
            startMany(client, 2000, "{name:'meet',arguments:{calls:2000}}").join();

            assertThat(countOf("met", read(client, 2000))).isEqualTo(2000);
        }
    }

    @Test
    void tenThousandStagesWaitOnFourThreadsIn256Megabytes() throws Exception {
        try (Client client = busy().jvm("-Xmx256m").env("MCP_MAX_CALLS", "4").connect()) {
            startMany(client, 10_000, "{name:'later'}").join();
            while (!text(client.call("arrived", "{}")).equals("10000")) {
                Thread.sleep(10);
            }

            client.start("tools/call", "{name:'release'}");

            assertThat(countOf("released", read(client, 10_001))).isEqualTo(10_000);
        }
    }

    @Test
    void openQuestionsHoldNoSlot() throws IOException {
        try (Client client = new Client(busy().env("MCP_MAX_CALLS", "2").start(), Client.HANDSHAKE, "{sampling:{}}")) {
            startMany(client, 300, "{name:'ask'}").join();
            List<JsonNode> questions = read(client, 300);
            client.assertServing();

            for (JsonNode question : questions) {
                client.answer(question, "{role:'assistant',model:'m',content:{type:'text',text:'fine'}}");
            }

            assertThat(countOf("fine", read(client, 300))).isEqualTo(300);
        }
    }

    @Test
    void abandonedCallsLeaveRoomAndAreLoggedWithTheirStack() throws Exception {
        try (Client client = busy().env("MCP_MAX_CALLS", "256").connect()) {
            for (int i = 0; i < 256; i++) {
                client.cancel(client.startAndAwait("hang"));
            }

            client.assertServing();

            client.child.awaitErr("fixtures.Busy.hang(");
            assertThat(client.child.err()).contains("tools/call \"hang\" was abandoned, and is still running");
            assertThat(client.child.err().split("was abandoned", -1).length).isAtMost(6);
        }
    }

    @Test
    void cancellingAReadLeavesASharedChannelOpen() throws IOException {
        try (Client client = busy().connect()) {
            client.cancel(client.startAndAwait("read_shared"));

            assertThat(text(client.call("feed", "{}"))).isEqualTo("2");
            assertThat(text(client.call("read_shared", "{}"))).isEqualTo("1");
        }
    }

    @Test
    void aFullQueueHidesNeitherACancellationNorTheEndOfInput() throws IOException {
        try (Client client = busy().env("MCP_MAX_CALLS", "1")
                .env("MCP_SHUTDOWN_SECONDS", "0")
                .connect()) {
            int running = client.startAndAwait("hang");
            client.start("tools/call", "{name:'echo',arguments:{text:'next'}}");
            startMany(client, 34, "{name:'hang',arguments:{ballast:'" + "x".repeat(1 << 20) + "'}}")
                    .join();
            assertThat(read(client, 2).get(1).at("/error/message").asString()).contains("This one has not run");

            client.cancel(running);

            assertThat(text(client.read().path("result"))).isEqualTo("next");
            Child.Outcome outcome = client.child.finish();
            assertThat(outcome.out()
                            .lines()
                            .filter(line -> line.contains("The server stopped"))
                            .count())
                    .isEqualTo(32);
            assertThat(outcome.err()).contains("Refused tools/call");
        }
    }

    @Test
    void sixHundredLargeResultsInASmallHeapAreEachAnswered() throws IOException {
        try (Client client = busy().jvm("-Xmx128m").connect()) {
            startMany(client, 600, "{name:'large'}").join();
            Set<Integer> answered = new HashSet<>();
            for (int i = 0; i < 600; i++) {
                answered.add(client.read().required("id").asInt());
            }

            assertThat(answered).hasSize(600);
            assertThat(text(client.call("large", "{}")).length()).isGreaterThan(1 << 20);
        }
    }

    @Test
    void aBatchOfLargeResultsInASmallHeapIsAnswered() throws IOException {
        try (Client client = new Client(busy().jvm("-Xmx128m").start(), "2025-03-26")) {
            client.send(IntStream.range(100, 160)
                    .mapToObj(id -> "{jsonrpc:'2.0',id:" + id + ",method:'tools/call',params:{name:'large'}}")
                    .toList()
                    .toString());
            JsonNode answers = client.read();

            assertThat(answers).hasSize(60);
            assertThat(answers.findValuesAsString("message").get(0)).contains("too little memory");
            assertThat(text(client.call("large", "{}")).length()).isGreaterThan(1 << 20);
        }
    }

    @Test
    void sigtermGivesAWriteItsTimeAndAReadASecond() throws IOException {
        try (Client client = busy().env("MCP_SHUTDOWN_SECONDS", "30").connect()) {
            client.startAndAwait("hang");
            client.start("tools/call", "{name:'write',arguments:{seconds:4},_meta:{progressToken:1}}");
            client.read();

            client.child.terminate();

            assertThat(client.read().at("/error/message").asString()).startsWith("The server stopped");
            assertThat(text(client.read().path("result"))).isEqualTo("written");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"write_until_cancelled", "write_later"})
    void aWriteThatEndsWhileUnwindingHasItsResultSent(String tool) throws IOException {
        try (Client client = busy().env("MCP_SHUTDOWN_SECONDS", "0").connect()) {
            client.startAndAwait(tool);

            assertThat(text(json(client.child.finish().out()).path("result"))).isEqualTo("wrote 3 of 5");
        }
    }

    @Test
    void quickAndSlowCallsInAnyMixAreEachAnsweredOnceOnACleanThread() throws IOException {
        Random random = new Random(1);
        try (Client client = busy().connect()) {
            for (int burst = 0; burst < 300; burst++) {
                Set<Integer> open = new HashSet<>();
                for (int calls = random.nextInt(1, 5); calls > 0; calls--) {
                    // Around the time at which the other thread takes over the reading.
                    open.add(client.start(
                            "tools/call", "{name:'pause',arguments:{micros:" + random.nextInt(2500) + "}}"));
                }
                while (!open.isEmpty()) {
                    JsonNode answer = client.read();
                    assertThat(open.remove(answer.required("id").asInt())).isTrue();
                    assertThat(text(answer.required("result"))).isEqualTo("true");
                }
            }
            client.assertServing();
        }
    }

    @Test
    void aHundredThousandReportsAreCoalesced() throws IOException {
        try (Client client = busy().connect()) {
            client.start("tools/call", "{name:'report',arguments:{times:100000},_meta:{progressToken:1}}");
            List<Integer> reports = new ArrayList<>();
            for (JsonNode message = client.read(); !message.has("id"); message = client.read()) {
                reports.add(message.at("/params/progress").asInt());
            }

            assertThat(reports.size()).isLessThan(1000);
            assertThat(reports).isInStrictOrder();
            assertThat(reports.get(reports.size() - 1)).isEqualTo(100_000);
        }
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "OTHER_JDK", matches = ".+", disabledReason = "It needs a JDK of 21 or later")
    void callsGetVirtualThreadsAndSpinningOnesCannotStarveTheRest() throws IOException {
        try (Client client = busy().jdk(System.getenv("OTHER_JDK"))
                .jvm("-Djdk.virtualThreadScheduler.parallelism=1")
                .connect()) {
            boolean virtual = false;
            // On a loaded machine a virtual thread may begin too late to get its call.
            for (int i = 0; i < 20 && !virtual; i++) {
                virtual = text(client.call("is_virtual", "{}")).equals("true");
            }
            assertThat(virtual).isTrue();

            client.startAndAwait("spin");

            client.assertServing();
        }
    }

    @Test
    void callsThatTogetherWouldFillTheHeapTakeTurns() throws IOException {
        try (Client client = busy().jvm("-Xmx128m").connect()) {
            startMany(client, 600, "{name:'hold_memory'}").join();

            assertThat(read(client, 600).stream()
                            .map(answer -> answer.required("id"))
                            .distinct()
                            .count())
                    .isEqualTo(600);
            client.assertServing();
        }
    }

    @Test
    void largeResultsThatFitWaitTheirTurn() throws IOException {
        try (Client client = busy().jvm("-Xmx128m").connect()) {
            startMany(client, 30, "{name:'large'}").join();

            assertThat(read(client, 30).stream()
                            .filter(answer -> text(answer.path("result")).length() > 1 << 20)
                            .count())
                    .isEqualTo(30);
        }
    }

    @Test
    void aServerThatIsStuckSaysSoToQueuedAndNewCalls() throws IOException {
        try (Client client = busy().env("MCP_MAX_CALLS", "1").connect()) {
            client.cancel(client.startAndAwait("hang"));
            int last = client.startAndAwait("hang");
            client.start("tools/call", "{name:'arrived'}");

            client.cancel(last);

            assertThat(client.read().at("/error/code").asInt()).isEqualTo(-31503);
            assertThat(client.error("tools/call", "{name:'arrived'}")
                            .path("code")
                            .asInt())
                    .isEqualTo(-31503);
        }
    }
}
