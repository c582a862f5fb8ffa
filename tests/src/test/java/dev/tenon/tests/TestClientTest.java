package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.Caller;
import dev.tenon.LogLevel;
import dev.tenon.testing.Reply;
import dev.tenon.testing.Revision;
import dev.tenon.testing.TestClient;
import dev.tenon.tests.fixtures.Kitchen;
import dev.tenon.tests.fixtures.KitchenMcp;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The test kit, as its users meet it. */
class TestClientTest {
    private final Kitchen kitchen = new Kitchen();

    private TestClient connect(TestClient.Builder builder) {
        return builder.connect(KitchenMcp.builder().kitchen(() -> kitchen).build());
    }

    private TestClient at(Revision revision) {
        return connect(TestClient.builder().revision(revision));
    }

    private static String failureOf(Executable test) {
        return assertThrows(AssertionError.class, test).getMessage();
    }

    @ParameterizedTest
    @EnumSource
    void callsReadsAndPromptsAtEveryRevision(Revision revision) {
        try (TestClient client = at(revision)) {
            Kitchen.Dish soup = new Kitchen.Dish("soup", 20);
            Reply cooked = client.call("cook", Map.of("dish", soup));

            assertThat(cooked.as(Kitchen.Dish.class)).isEqualTo(soup);
            assertThat(cooked.json().path("cook_minutes").asInt()).isEqualTo(20);
            assertThat(cooked.progress().stream().map(Reply.Progress::done).toList())
                    .containsExactly(1.0, 2.0)
                    .inOrder();
            assertThat(cooked.logs()).containsExactly(new Reply.Log(LogLevel.DEBUG, "stirring"));
            assertThat(cooked.result().has("resultType")).isEqualTo(revision == Revision.V2026_07_28);
            assertThat(client.call("cook", "{\"dish\": 5}").error()).contains("dish: must be an object, got 5");
            assertThat(client.read("kitchen://logo").bytes()).isEqualTo(new byte[] {1, 2});
            assertThat(client.prompt("menu", Map.of("guests", "3")).text()).isEqualTo("Cook for 3.");
            assertThat(client.instructions()).isEqualTo("Cooks.");
            assertThat(client.tools()).containsKey("cook");
            assertThat(client.willSample("thyme")
                            .withRoots("file:///pantry")
                            .call("season")
                            .text())
                    .isEqualTo("thyme from file:///pantry");
        }
        assertThat(kitchen.isClosed()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_06_18", "V2025_11_25", "V2026_07_28"})
    void formsAreAnsweredFromTheScriptInOrder(Revision revision) {
        try (TestClient client = at(revision)) {
            Reply both = client.willAccept(new Kitchen.Confirm(true))
                    .willAccept(Map.of("go_ahead", false))
                    .call("clear");

            assertThat(both.text())
                    .isEqualTo("Accepted[value=Confirm[goAhead=true]] Accepted[value=Confirm[goAhead=false]]");
            assertThat(both.questions())
                    .containsExactly("Clear the fridge?", "And the freezer?")
                    .inOrder();
            assertThat(client.willDecline().willCancel().call("clear").text()).isEqualTo("Declined[] Cancelled[]");
            assertThat(failureOf(() -> client.call("clear")))
                    .isEqualTo(
                            "The tool clear asked \"Clear the fridge?\", and no answer was lined up. Call willAccept, willDecline or willCancel first.");
            assertThat(client.read("kitchen://logo").isError()).isFalse();
        }
    }

    @Test
    void aListIsReadFromAToolOrAResource() {
        try (TestClient client = at(Revision.V2026_07_28)) {
            for (Reply reply : List.of(client.call("specials"), client.read("kitchen://specials"))) {
                assertThat(reply.asList(Kitchen.Dish.class))
                        .containsExactly(new Kitchen.Dish("stew", 90), new Kitchen.Dish("salad", 0))
                        .inOrder();
            }
            Reply one = client.call("cook", Map.of("dish", new Kitchen.Dish("soup", 20)));
            assertThat(failureOf(() -> one.asList(Kitchen.Dish.class))).startsWith("The tool cook gave no list: {");
        }
    }

    @Test
    void failuresSayWhatCameBack() {
        TestClient client = at(Revision.V2026_07_28);

        assertThat(failureOf(() -> client.call("cook").text()))
                .matches("(?s)The tool cook failed: .*dish: is required and must be an object");
        assertThat(failureOf(() -> client.call("cok").text())).matches("The tool cok failed: .*Did you mean cook\\?");
        assertThat(failureOf(() -> client.prompt("menu", Map.of("guests", "3")).error()))
                .matches("The prompt menu should have failed, but gave: .*Cook for 3.*");
        assertThat(failureOf(() -> client.prompt("menu", Map.of("guests", "3")).json()))
                .isEqualTo("The prompt menu gave text that is not JSON: Cook for 3.");
        assertThat(failureOf(() -> client.read("kitchen://logo").text()))
                .startsWith("The resource kitchen://logo gave no text: ");
        assertThat(failureOf(client.willDecline()::close))
                .isEqualTo("The server never asked for these answers: [decline]");
    }

    @Test
    void aCallThatHangsIsCancelled() throws InterruptedException {
        try (TestClient client = connect(TestClient.builder().timeout(Duration.ofSeconds(2)))) {
            assertThat(failureOf(() -> client.call("simmer")))
                    .isEqualTo("The tool simmer was silent for 2000 ms, and was cancelled.");
            assertThat(kitchen.awaitInterrupt()).isTrue();
        }
    }

    @Test
    void theCallerItsHeadersAndItsAbilitiesCanBeChosen() {
        Caller ann = Caller.of("ann");
        try (TestClient client = connect(TestClient.builder()
                .caller(ann.withScopes(List.of("chef")))
                .header("X-Table", "4")
                .withoutQuestions())) {
            assertThat(client.call("who").text()).isEqualTo("ann 4 false");
        }
        try (TestClient client = connect(TestClient.builder().caller(ann))) {
            assertThat(client.call("who").error()).contains("chef");
        }
    }
}
