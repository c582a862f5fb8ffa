package dev.tenon.samples.everything;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.LogLevel;
import dev.tenon.testing.Reply;
import dev.tenon.testing.Revision;
import dev.tenon.testing.TestClient;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A tour of the test kit, at the last revision with a handshake and the first without. */
@ParameterizedClass
@EnumSource(
        value = Revision.class,
        names = {"V2025_11_25", "V2026_07_28"})
class EverythingTest {
    @AutoClose
    private final TestClient client;

    EverythingTest(Revision revision) {
        client = TestClient.builder()
                .revision(revision)
                .connect(EverythingMcp.builder().build());
    }

    @Test
    void reportsProgressAndLogs() {
        assertThat(client.call("test_tool_with_progress").progress().stream()
                        .map(Reply.Progress::done)
                        .toList())
                .containsExactly(0.0, 50.0, 100.0)
                .inOrder();
        assertThat(client.call("test_logging_tool").logs())
                .containsExactly(new Reply.Log(LogLevel.INFO, "The tool ran"));
    }

    @Test
    void theSecondQuestionUsesTheFirstAnswer() {
        Reply reply =
                client.willAccept(new Rounds.Name("Ada")).willDecline().call("test_input_required_result_multi_round");

        assertThat(reply.questions())
                .containsExactly("What is your name?", "Which color do you like, Ada?")
                .inOrder();
        assertThat(reply.text()).isEqualTo("Ada likes no color");
    }

    @Test
    void asksTheUserTheModelAndTheClientTogether() {
        client.willAccept(new Rounds.Name("Ada")).willSample("Welcome,").withRoots("file:///north", "file:///south");

        assertThat(client.call("test_input_required_result_multiple_inputs").text())
                .isEqualTo("Welcome, Ada, with 2 roots");
    }

    @Test
    void readsResources() {
        client.call("touch_watched_resource").result();

        assertThat(client.read("test://watched-resource").text()).isEqualTo("Version 1");
        assertThat(client.read("test://static-binary").bytes()).isEqualTo(Media.png());
        assertThat(client.read("test://template/7/data").json().path("data").asString())
                .isEqualTo("Data for ID: 7");
    }

    @Test
    void aPromptCanAsk() {
        client.willAccept(new Prompts.Background("a map"));

        assertThat(client.prompt("test_input_required_result_prompt").text()).isEqualTo("Help me with a map.");
    }
}
