package dev.tenon.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.processor.testing.Served.json;
import static java.util.stream.Collectors.joining;

import dev.tenon.processor.testing.Build;
import dev.tenon.processor.testing.Project;
import dev.tenon.processor.testing.Served;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders of prompts that were written for other hosts, and that nobody wants to edit. */
class BorrowedPromptsTest {
    private static final String AT = "\"prompts\"";
    private static final String ALLOW = " To allow it, add @SuppressWarnings(\"tenon:%s\").";

    @TempDir
    Path folder;

    /** Takes paths and texts in turn. */
    private Project project(String annotations, String... files) {
        Project project = new Project(folder).source("App", annotations + " class App {}");
        for (int i = 0; i < files.length; i += 2) {
            project.file("prompts/" + files[i], files[i + 1]);
        }
        return project;
    }

    private Served serve(String... files) {
        return project("@McpServer(name = \"s\", prompts = \"prompts\")", files)
                .javac()
                .serve("AppMcp");
    }

    private static Map<String, String> descriptions(Served server) {
        return server.request("prompts/list", Map.of())
                .at("/result/prompts")
                .valueStream()
                .collect(Collectors.toMap(
                        each -> each.get("name").asString(),
                        each -> each.get("description").asString()));
    }

    /** Each argument's name, with a question mark if it is optional. */
    private static String arguments(Served server, String prompt) {
        return server.listed("prompts", prompt)
                .get("arguments")
                .valueStream()
                .map(each -> each.get("name").asString() + (each.get("required").asBoolean() ? "" : "?"))
                .collect(joining(" "));
    }

    @Test
    void aHeadingDescribesOnlyAFileThatItOpensAndNoOtherHas() {
        Served server = serve(
                "title.md", "# Release **notes**\n\nWrite them.",
                "a.md", "# Role\n\n// who you are\n\nYou condense notes, e.g. of\nmeetings. Be brief.",
                "b.md", "# ROLE:\n\n| a | b |\n\n- You translate [pages](x) into `Danish`.",
                "late.md", "Repair the test $ARGUMENTS.\n\n## Step 1\nRun it.",
                "label.md", "# IDENTITY and GOALS\n\nContext:\n\n<task>\nYou plan trips.\n</task>",
                "command.md", "# /web:lint\n\nRuns the linter.",
                "rule.md", "---\n\nYou review code. Closely.\n\n---\n\nNow.",
                "x.md", "You are an expert. You find bugs.",
                "y.md", "You are an expert.\n\nYou fix bugs.",
                "chinese.md", "翻译下面的文字。要准确。",
                "long.md", "word ".repeat(100),
                "code.md", "    only code\n\nINPUT:");

        assertThat(descriptions(server))
                .containsExactly(
                        "title", "Release notes",
                        "a", "You condense notes, e.g. of meetings.",
                        "b", "You translate pages into Danish.",
                        "late", "Repair the test $ARGUMENTS.",
                        "label", "You plan trips.",
                        "command", "Runs the linter.",
                        "rule", "You review code.",
                        "x", "You are an expert. You find bugs.",
                        "y", "You are an expert. You fix bugs.",
                        "chinese", "翻译下面的文字。",
                        "long", "word ".repeat(39).strip() + "…",
                        "code", "code");
    }

    @Test
    void promptsThatOpenAlikeAreToldApartHoweverLateTheyDiffer() {
        String shared = "You write essays.\n\n" + "Write well.\n\n".repeat(20);
        Served server = serve(
                "long.md", shared + "Take ten pages.",
                "copy.md", shared + "Take ten pages.",
                "short.md", shared + "Take one page.",
                "other.md", "## Summary\n\nWrite well. Be kind.",
                "null.md", "---\ndescription: ~\n---\nPlan a trip.");

        assertThat(descriptions(server))
                .containsExactly(
                        "long", "You write essays. Take ten pages.",
                        "copy", "You write essays. Take ten pages.",
                        "short", "You write essays. Take one page.",
                        "other", "Write well.",
                        "null", "Plan a trip.");
    }

    @Test
    void anotherHostsArgumentIsOptionalWhereTheTextGivesADefault() {
        Served server = serve(
                "stated.md", """
                        ---
                        arguments: $A $B $C $D $E $F
                        ---
                        - Name it "$A" (default: tree)
                        - Read "$B" or the current state
                        - If `$C` is empty, list all
                        - Label it $D
                          - If not given, use the date
                        - Check that $E is empty, or fix $F or explain why not
                        - Try five times (default: 5)""",
                "manual.md", "---\narguments: [name]\n---\nGreet $name (default: you) and ${input:who} (optional).",
                "sql.prompt.md", "Review ${selection} (or entire project) at ${lineNumber}.");

        assertThat(arguments(server, "stated")).isEqualTo("E F A? B? C? D?");
        assertThat(server.prompt("stated", Map.of("E", "e", "F", "f"))).startsWith("- Name it \"\" (default: tree)");
        assertThat(arguments(server, "manual")).isEqualTo("name who");
        assertThat(arguments(server, "sql")).isEqualTo("lineNumber selection?");
    }

    @Test
    void theBlanksOfATemplateAreOptional() {
        String blanks = IntStream.range(0, 11).mapToObj(i -> "{{b" + i + "}}").collect(joining(" "));
        String[] files = {
            "form.md", "---\nname: {{NAME}}\ndescription: {{WHAT}}\n---\nFill in " + blanks,
            "scanner.md", "Use {{base64(x)}} and " + blanks,
            "many.md", "Use " + blanks,
            "few.md", "---\nname: {{NAME}}\n---\nUse {{base64(x)}} on {{file}}."
        };
        String warning =
                "[AmbiguousPlaceholder] prompts/%s.md seems to hold a template, so its placeholders are optional, and stay as written when they are not given. Declare them under arguments, or write arguments: none."
                        + ALLOW.formatted("AmbiguousPlaceholder");

        project("@McpServer(name = \"s\", prompts = \"prompts\")", files)
                .javac()
                .findings()
                .has(AT, warning.formatted("form"))
                .has(AT, warning.formatted("scanner"))
                .andNothingElse();
        Served server = project(
                        "@SuppressWarnings(\"tenon:AmbiguousPlaceholder\") @McpServer(name = \"s\", prompts = \"prompts\")",
                        files)
                .javac()
                .serve("AppMcp");
        assertThat(server.prompt("form", Map.of())).isEqualTo("Fill in " + blanks);
        assertThat(descriptions(server).get("form")).isEqualTo("form");
        assertThat(server.prompt("scanner", Map.of("b0", "x"))).startsWith("Use {{base64(x)}} and x {{b1}}");
        assertThat(arguments(server, "many")).isEqualTo(blanks.replaceAll("[{}]", ""));
        assertThat(arguments(server, "few")).isEqualTo("file");
    }

    @Test
    void aVariableEndsWhereItsHostEndsIt() {
        Served server = serve(
                "chinese.md", "请修复$ARGUMENTS中的问题",
                "nested.md", "Save to ${input:dir|${HOME}/docs} as ${input:name|a}, in ${HOME}.");

        assertThat(server.prompt("chinese", Map.of("arguments", "A"))).isEqualTo("请修复A中的问题");
        assertThat(server.prompt("nested", Map.of("dir", "D"))).isEqualTo("Save to D as a, in ${HOME}.");
        assertThat(server.prompt("nested", Map.of())).isEqualTo("Save to ${HOME}/docs as a, in ${HOME}.");
    }

    @Test
    void onlyAFenceThatWrapsThePromptIsTakenOff() {
        String inner = "# Plan\n\nRun:\n```sh\nls\n```\nThen stop.";
        String code = "```sql\nselect 1\n```";
        String samples = "```md\nOne\n```\nor\n```md\nTwo\n```";
        Served server = serve(
                "chat.md",
                "```Markdown\n" + inner + "\n```",
                "agent.md",
                "```chatagent\n---\ndescription: Plans\n---\n" + inner + "\n```",
                "code.md",
                code,
                "samples.md",
                samples);

        assertThat(server.prompt("chat", Map.of())).isEqualTo(inner);
        assertThat(server.prompt("agent", Map.of())).isEqualTo(inner);
        assertThat(server.prompt("code", Map.of())).isEqualTo(code);
        assertThat(server.prompt("samples", Map.of())).isEqualTo(samples);
    }

    @Test
    void aNameThatIsNotLatinBecomesTheTitle() throws IOException {
        Project project = project("@McpServer(name = \"s\", prompts = \"prompts\")", "plain.md", "Plain.");
        // The last two have the same hashCode.
        List<String> names = List.of("обзор-v2", "翻译", "一丟", "丁一");
        for (String name : names) {
            // By its URI, since a JVM without a locale cannot spell the name.
            Files.writeString(
                    Path.of(URI.create(URI.create(folder.toUri() + "prompts/" + name + ".md")
                            .toASCIIString())),
                    "About " + name);
        }
        Served server = project.javac().serve("AppMcp");

        Map<String, String> namesByTitle = server.request("prompts/list", Map.of())
                .at("/result/prompts")
                .valueStream()
                .filter(each -> each.has("title"))
                .collect(Collectors.toMap(
                        each -> each.get("title").asString(),
                        each -> each.get("name").asString()));
        assertThat(namesByTitle.keySet()).containsExactlyElementsIn(names);
        namesByTitle.forEach((title, name) -> {
            assertThat(name).matches("(prompt|v2)_[0-9a-f]{8}");
            assertThat(server.prompt(name, Map.of())).isEqualTo("About " + title);
        });
    }

    @Test
    void bracesAreTextInAFileForAnotherHostUnlessDeclared() {
        String code = "\n\n```json\n{\"legend\": \"{{instance}}\"}\n```\n`f\"{{{labels}}}\"`";
        Served server = serve(
                "claude.md", "Add a panel for $ARGUMENTS" + code,
                "vscode.md", "Add a panel for ${input:what}" + code,
                "declared.md", "---\narguments: [instance]\n---\nAdd $ARGUMENTS" + code);

        assertThat(arguments(server, "claude")).isEqualTo("arguments?");
        assertThat(server.prompt("claude", Map.of("arguments", "x"))).isEqualTo("Add a panel for x" + code);
        assertThat(server.prompt("vscode", Map.of("what", "x"))).isEqualTo("Add a panel for x" + code);
        assertThat(server.prompt("declared", Map.of("instance", "db"))).contains("{\"legend\": \"db\"}");
    }

    @Test
    void aPlaceholderThatStandsOnlyInCodeIsOptionalAndWarnedOf() {
        String[] files = {
            "a.md", "Review {{file}}.\n\n```\n{{file}} {{legend}} {{größe}}\n{{legend}}\n```",
            "b.md", "Fix $ARGUMENTS for {{user}}, and $ARGUMENTS[0]."
        };

        project("@McpServer(name = \"s\", prompts = \"prompts\")", files)
                .javac()
                .findings()
                .has(
                        AT,
                        "[AmbiguousPlaceholder] prompts/a.md:4 has {{legend}} only in code, so it is optional, and stays as written when it is not given. Declare it under arguments, or write \\{{ for plain text."
                                + ALLOW.formatted("AmbiguousPlaceholder"))
                .has(
                        AT,
                        "[AmbiguousPlaceholder] prompts/b.md:1 has {{user}}, which stays text in a file written for another host. If it is an argument, declare it under arguments."
                                + ALLOW.formatted("AmbiguousPlaceholder"))
                .has(
                        AT,
                        "[UnusedArgument] prompts/b.md:1 has $ARGUMENTS[0], which stays text, as MCP arguments have names, not positions. Write {{a_name}}."
                                + ALLOW.formatted("UnusedArgument"))
                .andNothingElse();
        Served server = project(
                        "@SuppressWarnings({\"tenon:AmbiguousPlaceholder\", \"tenon:UnusedArgument\"}) @McpServer(name = \"s\", prompts = \"prompts\")",
                        files)
                .javac()
                .serve("AppMcp");
        assertThat(arguments(server, "a")).isEqualTo("file legend?");
        assertThat(server.prompt("a", Map.of("file", "F")))
                .isEqualTo("Review F.\n\n```\nF {{legend}} {{größe}}\n{{legend}}\n```");
        assertThat(server.prompt("a", Map.of("file", "F", "legend", "L"))).contains("F L ");
    }

    @Test
    void otherHostsVariablesAreArguments() {
        Served server = serve(
                "check.prompt.md",
                        "Save to ${input:out-dir|docs/notes}. Check ${selection} in `${file}`.\n\n```\ncd ${workspaceFolder}\n```",
                "plain.md", "Explain ${file}.\n\n```js\nlog(`${selection}`)\n```",
                "shell.md", "Loop over $ARGUMENTS, printing ${file}.",
                "recall.md", "---\narguments: $TERM $DEPTH\n---\nFind $TERM to $DEPTH, not $HOME.",
                "all.md", "---\narguments: $ARGUMENTS\n---\nDo $ARGUMENTS.");

        assertThat(arguments(server, "check")).isEqualTo("selection file out_dir? workspaceFolder?");
        assertThat(server.prompt("check", Map.of("selection", "S", "file", "F")))
                .isEqualTo("Save to docs/notes. Check S in `F`.\n\n```\ncd ${workspaceFolder}\n```");
        assertThat(server.prompt("plain", Map.of("file", "F")))
                .isEqualTo("Explain F.\n\n```js\nlog(`${selection}`)\n```");
        assertThat(arguments(server, "shell")).isEqualTo("arguments?");
        assertThat(server.prompt("recall", Map.of("TERM", "t", "DEPTH", "2"))).isEqualTo("Find t to 2, not $HOME.");
        assertThat(arguments(server, "all")).isEqualTo("arguments?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "````prompt\n---\ntitle: Plan #1\ndescription: Plans it\narguments: [what]\n---\nPlan {{what}}.\n```sh\nls\n```\n````\n",
                "\r\n```markdown\r\n---\r\ntitle: Plan #1\r\ndescription: Plans it\r\n---\r\nPlan {{what}}.\r\n```sh\r\nls\r\n```\r\n```",
                "---\ntitle: Plan #1  # ask the team\ndescription: 'Plans it' # short\narguments: what # one\n---\nPlan {{what}}.\n```sh\nls\n```",
                "---\u00a0\ntitle:\u00a0Plan #1\u00a0\ndescription\u00a0:\u00a0\"Plans it\"\narguments:\u00a0\n\u00a0\u00a0-\u00a0name:\u00a0what\n---\nPlan {{what}}.\n```sh\nls\n```"
            })
    void aFenceACommentOrANoBreakSpaceMakesNoDifference(String text) {
        Served server = serve("plan.md", text);

        assertThat(server.listed("prompts", "plan")).isEqualTo(json("""
                {"name": "plan", "title": "Plan #1", "description": "Plans it", "arguments": [{"name": "what", "required": true}]}"""));
        assertThat(server.prompt("plan", Map.of("what", "it"))).isEqualTo("Plan it.\n```sh\nls\n```");
    }

    @Test
    void namesAreMadeLegalAndALegalOneStays() {
        Served server = serve(
                "web:lint.md",
                "A.",
                "code review (old).md",
                "B.",
                "_résumé.md",
                "C.",
                "a:b.md",
                "D.",
                "a_b.md",
                "E.",
                "n".repeat(70) + ".md",
                "F.");

        Map<String, String> descriptions = descriptions(server);
        assertThat(descriptions)
                .containsAtLeast("web_lint", "A.", "code_review_old", "B.", "resume", "C.", "a_b", "E.");
        assertThat(descriptions).hasSize(6);
        descriptions.keySet().forEach(name -> assertThat(name).matches("[A-Za-z0-9][\\w-]{0,63}"));
    }

    @Test
    void anEmptyFileIsSkippedAndAPatternLeavesFilesOut() {
        Build build = project(
                        "@McpServer(name = \"s\", prompts = \"prompts\", exclude = {\"user.md\", \"drafts/\", \"prompts/ops/**/*.py\", \"draft.md\"})",
                        "good.md",
                        "Good.",
                        "empty.md",
                        "---\ndescription: A\n---\n",
                        "a/user.md",
                        "",
                        "x/drafts/bad.md",
                        "{{tool:none}}",
                        "ops/run.py",
                        "")
                .javac();

        assertThat(build.succeeded()).isTrue();
        build.findings()
                .has(
                        AT,
                        "[SkippedFile] prompts/empty.md has no text, so it is not served. Write the prompt, or add the file to exclude."
                                + ALLOW.formatted("SkippedFile"))
                .has(
                        "{\"user.md\"",
                        "[UnusedExclude] \"draft.md\" leaves no file out. Correct it, or remove it."
                                + ALLOW.formatted("UnusedExclude"))
                .andNothingElse();
    }

    @Test
    void aLinkToNothingAndAFileOfNoBreakSpacesAreSkipped() throws IOException {
        Project project =
                project("@McpServer(name = \"s\", prompts = \"prompts\")", "blank.md", "\uFEFF\r\n\u00a0\r\n");
        Files.createSymbolicLink(folder.resolve("prompts/gone.md"), Path.of("nowhere.md"));

        project.javac()
                .findings()
                .has(
                        AT,
                        "[SkippedFile] prompts/blank.md has no text, so it is not served. Write the prompt, or add the file to exclude."
                                + ALLOW.formatted("SkippedFile"))
                .has(
                        AT,
                        "[SkippedFile] prompts/gone.md is a link to nothing, so it is not served. Remove it, or add it to exclude."
                                + ALLOW.formatted("SkippedFile"))
                .andNothingElse();
    }

    @Test
    void requiredArgumentsAreListedFirst() {
        Served server = new Project(folder)
                .source(
                        "App",
                        "@McpServer(name = \"s\", prompts = \"prompts\") class App { /** D. */ @McpPrompt String method(Optional<String> tone, String file) { return file; } }")
                .file(
                        "prompts/file.md",
                        "---\narguments:\n- name: tone\n  default: kind\n- file\n---\n{{tone}} {{file}}")
                .javac()
                .serve("AppMcp");

        assertThat(arguments(server, "file")).isEqualTo("file tone?");
        assertThat(arguments(server, "method")).isEqualTo("file tone?");
        assertThat(server.prompt("method", Map.of("file", "F"))).isEqualTo("F");
    }
}
