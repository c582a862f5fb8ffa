package dev.tenon.processor.errors;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.tenon.processor.testing.Findings;
import dev.tenon.processor.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mistakes in prompt files. Each points at the folder's name in the annotation, and gives the file and line. */
class PromptFileErrorsTest {
    private static final String AT = "\"prompts\"";
    private static final String SERVER = """
            @McpServer(name = "app", prompts = "prompts")
            class App {
                /** Ranks. */ @McpTool void rankZones() {}
                /** Plans. */ @McpPrompt String plan() { return ""; }
            }
            """;

    @TempDir
    Path folder;

    private Project project() {
        return new Project(folder).source("App", SERVER);
    }

    private Findings compile(String path, String text) {
        return findings(project().file("prompts/" + path, text));
    }

    private static Findings findings(Project project) {
        return project.javac().findings();
    }

    @Test
    void missingFolder() {
        findings(project().file("prompt/a.md", "A"))
                .has(
                        AT,
                        "[MissingPromptFolder] There is no prompt folder at " + folder.resolve("prompts")
                                + ". Did you mean prompt?")
                .andNothingElse();
    }

    @Test
    void missingRootOption() {
        Findings.compile(SERVER)
                .has(
                        AT,
                        "[MissingPromptFolder] The compiler does not know where the project's prompts folder is. Pass it"
                                + " -Atenon.root=<project folder>, which in Maven is -Atenon.root=${project.basedir}.")
                .andNothingElse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            read, write | has "read, write", which is not one OAuth scope.
            [read, ""] | has "", which is not one OAuth scope.
            {read: true} | has scopes that are not a list of names.
            [[read]] | has scopes that are not a list of names.
            [read | has scopes that are not valid YAML.
            """)
    void scopesThatCannotBeReadDoNotLeaveThePromptOpen(String scopes, String problem) {
        compile("a.md", "---\ntitle: A\nscopes: " + scopes + "\n---\nText")
                .has(
                        AT,
                        "[BadFrontMatter] prompts/a.md:3 " + problem
                                + " Write scopes: [notes:read, notes:write], or rename the key if it does not mean OAuth scopes.")
                .andNothingElse();
    }

    @Test
    void undeclaredPlaceholder() {
        compile("review.md", "---\r\narguments: [code, language]\r\n---\r\n\r\nReview {{code}}\r\nin {{langauge}}.")
                .has(
                        AT,
                        "[BadPlaceholder] prompts/review.md:6 uses {{langauge}}, which its front matter does not declare. Did you mean {{language}}?")
                .andNothingElse();
    }

    @Test
    void placeholdersThatWouldNotWork() {
        compile("a.md", "---\narguments: [city]\n---\n{{ city }}\n{{größe}}")
                .has(
                        AT,
                        "[BadPlaceholder] prompts/a.md:4 has {{ city }}, which the spaces make plain text. Write {{city}}.")
                .has(
                        AT,
                        "[BadPlaceholder] prompts/a.md:5 has {{größe}}, whose name hosts reject. Use up to 64 ASCII letters, digits and _.")
                .andNothingElse();
    }

    @Test
    void unknownTool() {
        compile("ops/a.md", "# A\nCall {{tool:rankZones}}.")
                .has(
                        AT,
                        "[UnknownTool] prompts/ops/a.md:2 refers to the tool rankZones, which this server does not have. Did you mean rank_zones?")
                .andNothingElse();
    }

    @Test
    void frontMatterThatNeverEnds() {
        compile("a.md", "\n---\ndescription: A\nText")
                .has(
                        AT,
                        "[BadFrontMatter] prompts/a.md:2 opens front matter that never ends. Close it with a line of ---.")
                .andNothingElse();
    }

    @Test
    void argumentsThatAreNotYaml() {
        compile("a.md", "---\narguments:\n  - name: city\n    description: Where: exactly\n---\n{{city}}")
                .has(
                        AT,
                        "[BadFrontMatter] prompts/a.md:4 has arguments that are not valid YAML: mapping values are not allowed here."
                                + " Indent with spaces, and put quotes around text that holds a colon.")
                .andNothingElse();
    }

    @Test
    void argumentsThatMakeNoSense() {
        compile("a.md", """
                ---
                stray words
                arguments:
                  - name: a
                    requried: false
                  - name: b
                    required: true
                    default: x
                  - description: nameless
                  - a
                ---
                {{a}} {{b}}
                """)
                .has(
                        AT,
                        "[BadFrontMatter] prompts/a.md:2 is in the front matter but is not a key: value line. Indent it, or move it below the closing ---.")
                .has(AT, "[BadFrontMatter] prompts/a.md:5 gives an argument the key requried. Did you mean required?")
                .has(
                        AT,
                        "[BadFrontMatter] prompts/a.md:6 has an argument that is required and has a default. Keep one.")
                .has(
                        AT,
                        "[BadFrontMatter] prompts/a.md:9 has an argument without a name. Add name: and the placeholder's name.")
                .has(AT, "[BadFrontMatter] prompts/a.md:10 declares a a second time. Keep one.")
                .andNothingElse();
    }

    @Test
    void filesThatAreNotUtf8() {
        findings(project()
                        .file("prompts/a.md", "Café".getBytes(ISO_8859_1))
                        .file("prompts/b.md", "Cafe".getBytes(UTF_16))
                        .file("prompts/c.md", "Cafe".getBytes(UTF_16LE)))
                .has(AT, "[BadPromptFile] prompts/a.md is not UTF-8. Save it again with the encoding UTF-8.")
                .has(AT, "[BadPromptFile] prompts/b.md is not UTF-8. Save it again with the encoding UTF-8.")
                .has(AT, "[BadPromptFile] prompts/c.md is not UTF-8. Save it again with the encoding UTF-8.")
                .andNothingElse();
    }

    @Test
    void duplicatesAmongFilesAndMethods() {
        findings(project()
                        .file("prompts/plan.prompt.md", "A")
                        .file("prompts/ops/stop.md", "B")
                        .file("prompts/ops_stop.md", "C"))
                .has(AT, "[DuplicateName] App.plan and prompts/plan.prompt.md are both the prompt plan. Rename one.")
                .has(
                        AT,
                        "[DuplicateName] prompts/ops/stop.md and prompts/ops_stop.md are both the prompt ops_stop. Rename one.")
                .andNothingElse();
    }

    @Test
    void positionalArgumentOfClaudeCode() {
        compile("a.md", "---\nargument-hint: [pr]\n---\nReview #$1 for $20.")
                .has(
                        AT,
                        "[UnusedArgument] prompts/a.md:4 has $1, which stays text, as MCP arguments have names, not positions. Write {{a_name}}."
                                + " To allow it, add @SuppressWarnings(\"tenon:UnusedArgument\").")
                .andNothingElse();
    }

    @Test
    void nothingIsDroppedSilently() {
        findings(project().file("prompts/a.md.txt", "A").file("prompts/b.md", "---\narguments: [city]\n---\nHello"))
                .has(
                        AT,
                        "[SkippedFile] prompts/a.md.txt does not end in .md, so it is not served. Rename it, or add it to exclude."
                                + " To allow it, add @SuppressWarnings(\"tenon:SkippedFile\").")
                .has(
                        AT,
                        "[UnusedArgument] prompts/b.md declares city but never uses it, so its value would be dropped. Write {{city}} in the text."
                                + " To allow it, add @SuppressWarnings(\"tenon:UnusedArgument\").")
                .andNothingElse();
    }
}
