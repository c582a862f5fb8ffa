package dev.tenon.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.processor.testing.Served.json;

import dev.tenon.processor.testing.Project;
import dev.tenon.processor.testing.Served;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Prompt files as people save them, and as other hosts have them written. */
class PromptFilesTest {
    private static final String CLEAN = "# Résumé\n\nGreet {{name}}.\n";
    private static final Map<String, String> SAVED_DIFFERENTLY = Map.of(
            "bom.md",
            "\uFEFF" + CLEAN,
            "crlf.md",
            CLEAN.replace("\n", "\r\n"),
            "cr.md",
            CLEAN.replace("\n", "\r"),
            "upper.MD",
            CLEAN,
            "blank.md",
            "\n \n" + CLEAN + "\n\n",
            "vscode.prompt.md",
            CLEAN.strip(),
            "matter.md",
            "\uFEFF\r\n--- \r\nDescription: Greet {{name}}.\r\n\r\n---\r\n\r\n" + CLEAN);

    private static Served server;

    @BeforeAll
    static void compile(@TempDir Path folder) {
        Project project = new Project(folder)
                .source(
                        "App",
                        "@McpServer(name = \"app\", prompts = \"prompts\") class App { /** A. */ @McpTool void rankZones() {} }")
                .file("prompts/README.md", "Not a prompt")
                .file("prompts/.drafts/draft.md", "Not a prompt")
                .file("prompts/ops/restart.md", "```sh\n# a comment\n```\n## Steps ##\nRestart it. Now.")
                .file("prompts/comment.md", "<!--\n# licence\n-->\n# Below a comment\nText")
                .file(
                        "prompts/foreign.md",
                        "---\ngröße: 1\ntools: [\n'a',\n]\narguments:\n- name: a\n  default: null\n---\nTitle{{a}} {{ tool:rank_zones }}")
                .file("prompts/tight.md", "#Tight\nText")
                .file("prompts/setext.md", "Underlined\n=====\nText")
                .file("prompts/plain.md", "\n  Title \n\nText")
                .file("prompts/folded.md", "---\ndescription: >\n  Title\n---\n# Other")
                .file("prompts/quoted.md", "---\ndescription: 'Title'\n---\n# Other")
                .file("prompts/json.md", "Reply as {\"city\":\"{{city}}\"}")
                .file(
                        "prompts/braces.md",
                        "${{a}} \\{{b}} {{#if c}} {{d.e}} {{ f }} {} $1 $HOME \\u0041 */ $L \"\"\" {{{g}}} {{tool:rank_zones}}")
                .file("prompts/verbatim.md", "---\narguments: none\n---\n{{a}} \\{{b}} $ARGUMENTS")
                .file("prompts/claude.md", """
                        ---
                        allowed-tools: Bash(git add:*), Read
                        description: Review code: bugs first
                        argument-hint: [file] [--fix|--dry]
                        # a comment
                        hooks:
                          - {broken: [
                        ---
                        Review $ARGUMENTS.
                        """)
                .file("prompts/named.md", "---\narguments: issue branch\n---\nFix $issue on $branch in $PWD")
                .file(
                        "prompts/code.prompt.md",
                        "---\ntools: ['search']\n---\n${input:file} ${input:file:the file} ${selection}")
                .file("prompts/declared.md", """
                        ---
                        title: A trip
                        arguments:
                        - city
                        - name: days
                          description: how long
                          default: 03
                        - name: note
                          required: false
                        ---
                        {{days}} days in {{city}}{{note}}, $city
                        """);
        SAVED_DIFFERENTLY.forEach((name, text) -> project.file("prompts/" + name, text));
        server = project.javac().serve("AppMcp");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bom", "crlf", "cr", "upper", "blank", "vscode", "matter"})
    void howAFileWasSavedMakesNoDifference(String name) {
        assertThat(server.listed("prompts", name)).isEqualTo(json("""
                {"name": "%s", "description": "Greet {{name}}.", "arguments": [{"name": "name", "required": true}]}""".formatted(name)));
        assertThat(server.prompt(name, Map.of("name", "Ann"))).isEqualTo("# Résumé\n\nGreet Ann.");
    }

    @ParameterizedTest
    @CsvSource({
        "tight, Tight",
        "comment, Below a comment",
        "setext, Underlined",
        "plain, Title",
        "folded, Title",
        "quoted, Title",
        "ops_restart, Restart it.",
        "claude, Review code: bugs first"
    })
    void theDescriptionIsFound(String name, String description) {
        assertThat(server.listed("prompts", name).get("description").asString()).isEqualTo(description);
    }

    @Test
    void readmeAndHiddenFilesAreNotPrompts() {
        assertThat(server.request("prompts/list", Map.of()).toString()).doesNotContain("Not a prompt");
    }

    @Test
    void aValueGoesInOnceAsItIs() {
        assertThat(server.prompt("json", Map.of("city", "{{x}} $1"))).isEqualTo("Reply as {\"city\":\"{{x}} $1\"}");
    }

    @Test
    void onlyAPlainIdentifierIsAPlaceholder() {
        assertThat(server.prompt("braces", Map.of("g", "G")))
                .isEqualTo("${{a}} {{b}} {{#if c}} {{d.e}} {{ f }} {} $1 $HOME \\u0041 */ $L \"\"\" {G} rank_zones");
        assertThat(server.prompt("verbatim", Map.of())).isEqualTo("{{a}} \\{{b}} $ARGUMENTS");
    }

    @Test
    void claudeCodeFilesWork() {
        assertThat(server.listed("prompts", "claude").get("arguments")).isEqualTo(json("""
                [{"name": "arguments", "description": "[file] [--fix|--dry]", "required": false}]"""));
        assertThat(server.prompt("claude", Map.of("arguments", "A.java"))).isEqualTo("Review A.java.");
        assertThat(server.prompt("claude", Map.of())).isEqualTo("Review .");
        assertThat(server.prompt("named", Map.of("issue", "7", "branch", "main")))
                .isEqualTo("Fix 7 on main in $PWD");
    }

    @Test
    void keysOfOtherHostsAreNeverParsedAndNullIsNoText() {
        assertThat(server.prompt("foreign", Map.of())).isEqualTo("Title rank_zones");
    }

    @Test
    void vsCodeFilesWork() {
        assertThat(server.listed("prompts", "code").get("arguments")).isEqualTo(json("""
                [{"name": "file", "description": "the file", "required": true},
                 {"name": "selection", "description": "The text to work on", "required": true}]"""));
        assertThat(server.prompt("code", Map.of("file", "a", "selection", "b"))).isEqualTo("a a b");
    }

    @Test
    void declaredArgumentsHaveDefaults() {
        assertThat(server.listed("prompts", "declared").get("title").asString()).isEqualTo("A trip");
        assertThat(server.prompt("declared", Map.of("city", "Oslo"))).isEqualTo("03 days in Oslo, $city");
        assertThat(server.prompt("declared", Map.of("days", "2"))).contains("city: is required");
    }
}
