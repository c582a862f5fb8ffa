package dev.tenon.processor;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.Caller;
import dev.tenon.processor.testing.Project;
import dev.tenon.processor.testing.Served;
import dev.tenon.testing.Revision;
import dev.tenon.testing.TestClient;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The one tool through which a server offers its prompts. */
class PromptToolTest {
    private static Served server;

    @BeforeAll
    static void compile(@TempDir Path folder) {
        server = new Project(folder)
                .source("App", """
                        @McpServer(name = "s", prompts = "prompts", promptTool = "get_prompt")
                        public class App {
                            public record Sure(boolean sure) {}
                            /** Talks. */ @McpPrompt List<PromptMessage> talk(McpContext context) {
                                return List.of(PromptMessage.user("Sure?"), PromptMessage.assistant("" + context.ask(Question.form("k", "Sure?", Sure.class)).toString().contains("true")));
                            }
                            public static AppMcp.Builder guarded() {
                                return AppMcp.builder()
                                        .visibleIf((definition, caller) -> !definition.name().equals("secret"))
                                        .intercept(call -> {
                                            if (call.method().equals("prompts/get") && call.name().equals("banned")) throw new ToolException("Banned");
                                            call.proceed();
                                        });
                            }
                        }""")
                .file(
                        "prompts/review.md",
                        "---\ndescription: Reviews a file\narguments:\n- name: file\n  description: its path\n---\nReview {{file}}.")
                .file("prompts/secret.md", "Hidden words.")
                .file("prompts/banned.md", "Banned words.")
                .file("prompts/pay.md", "---\nscopes: payroll\n---\nCompare pay.")
                .javac()
                .serve("App", "guarded");
    }

    @Test
    void listsWhatTheCallerCanSeeAndIsReadOnly() {
        assertThat(server.listed("tools", "get_prompt")
                        .at("/annotations/readOnlyHint")
                        .asBoolean())
                .isTrue();
        assertThat(server.call("get_prompt", "{}")).isEqualTo("""
                banned: Banned words.
                pay: Compare pay.
                review: Reviews a file
                  - file (required): its path
                talk: Talks.""");
    }

    @Test
    void givesAPromptOrSaysWhatIsWrong() {
        assertThat(server.call("get_prompt", "{\"name\":\"review\",\"arguments\":{\"file\":\"A.java\"}}"))
                .isEqualTo("Review A.java.");
        assertThat(server.call("get_prompt", "{\"name\":\"review\"}")).contains("file: is required");
        assertThat(server.call("get_prompt", "{\"name\":\"reviw\"}"))
                .isEqualTo("error: Unknown prompt: reviw. Did you mean review?");
        assertThat(server.call("get_prompt", "{\"name\":\"review\",\"file\":\"A\"}"))
                .isEqualTo("error: file is not an argument of this tool. Put the prompt's own inside \"arguments\".");
    }

    @Test
    void isNoWayAroundVisibilityInterceptorsOrScopes() {
        assertThat(server.call("get_prompt", "{\"name\":\"secret\"}")).isEqualTo("error: Unknown prompt: secret.");
        assertThat(server.call("get_prompt", "{\"name\":\"banned\"}")).isEqualTo("error: Banned");
        TestClient stranger = TestClient.builder().caller(Caller.of("ada")).connect(server.server());
        assertThat(stranger.call("get_prompt", Map.of("name", "pay")).error()).contains("pay needs the scopes payroll");
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void aPromptCanAskThroughIt(Revision revision) {
        TestClient client =
                TestClient.builder().revision(revision).connect(server.server()).willAccept(Map.of("sure", true));

        assertThat(client.call("get_prompt", Map.of("name", "talk")).result().findValuesAsString("text"))
                .containsExactly("User:", "Sure?", "Assistant:", "true")
                .inOrder();
    }
}
