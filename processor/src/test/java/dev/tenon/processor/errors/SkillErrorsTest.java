package dev.tenon.processor.errors;

import dev.tenon.processor.testing.Project;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mistakes in skills. Each points at the folder's name in the annotation, and gives the file and line. */
class SkillErrorsTest {
    private static final String AT = "\"skills\"";
    private static final String FILE = "skills/rota/SKILL.md";
    private static final String HEAD = "---\nname: rota\ndescription: Plans.\n";

    @TempDir
    Path folder;

    private Project project(String skill) {
        return new Project(folder)
                .source(
                        "App",
                        "@McpServer(name = \"app\", skills = \"skills\") class App { /** Lists. */ @McpTool void listStaff() {} }")
                .file(FILE, skill);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Rota                                         | 1 does not begin with front matter. Its very first line must be exactly ---, followed by name and description.
            ---~name: rota                               | 1 opens front matter that never ends. Close it with a line of ---.
            ---~name: rota~---                           | 1 has no description. Add it to the front matter.
            ---~description: D~name: Plan_Rota~---       | 3 has the name "Plan_Rota". Use only a to z, digits and single hyphens between them.
            ---~name: shifts~description: D~---          | 2 has the name shifts, but its folder is rota. Give both the same name.
            ---~name: rota~description: [a]~---          | 3 has a description that YAML does not read as text. Put it in quotes.
            ---~name: rota~description: Use: often~---   | 3 has front matter that is not valid YAML: mapping values are not allowed here. Indent with spaces, and put quotes around text that holds a colon.
            ---~name:rota~---                            | 2 has front matter that is not made of key: value lines. Put a space after each colon.
            HEADname: rota~---                           | 4 gives name a second time. Keep one.
            HEADmetadata:~  a: b~  version: 1.0~---      | 6 gives the metadata version a value that is not text, and clients refuse that. Put it in quotes.
            HEADmetadata: x~---                          | 4 has metadata that is not a map. Write key: value lines below it, or remove it.
            HEADx: .inf~---                              | 4 has .inf, which JSON cannot hold exactly. Put it in quotes.
            HEADx: 9007199254740993~---                  | 4 has 9007199254740993, which JSON cannot hold exactly. Put it in quotes.
            HEAD1: x~---                                 | 4 has a key that is not text. Put it in quotes.
            HEADx: &a [*a]~---                           | 4 has a YAML anchor, which clients refuse. Write the value out.
            HEAD---~~See [it](skill.md).                 | 6 links to skill.md, which is missing, hidden or excluded. Did you mean SKILL.md?
            HEAD---~![a][logo]~~[logo]: assets/logo.png  | 5 links to assets/logo.png, which is missing, hidden or excluded. Add the file, or remove the link.
            HEAD---~<img alt="A" src="a.png">            | 5 links to a.png, which is missing, hidden or excluded. Add the file, or remove the link.
            HEAD---~[it](../../src/App.java)             | 5 links to ../../src/App.java, which is outside the skill's folder, where no host can read it. Copy the file into the folder, or link to a URL.
            """)
    void mistakes(String skill, String message) {
        project(skill.replace("HEAD", HEAD).replace('~', '\n'))
                .javac()
                .findings()
                .has(AT, "[BadSkill] " + FILE + ":" + message)
                .andNothingElse();
    }

    @Test
    void whatIsLikelyASlipIsAWarning() {
        String doubtful = " To allow it, add @SuppressWarnings(\"tenon:DoubtfulSkill\").";

        project(
                        HEAD
                                + "licence: MIT\nupdated: 2027-01-01\n---\nCall `listStaff()`, not `grep`, and run `scripts/go.sh`.\n```\n[x](none.md) `list_stuff`\n```\n<!-- [x](none.md) -->")
                .file("skills/notes/todo.txt", "")
                .javac()
                .findings()
                .has(AT, "[DoubtfulSkill] " + FILE + ":4 has the key licence. Did you mean license?" + doubtful)
                .has(
                        AT,
                        "[DoubtfulSkill] " + FILE
                                + ":5 has 2027-01-01, which YAML parsers read in different ways, so a host may refuse the skill. Put it in quotes."
                                + doubtful)
                .has(
                        AT,
                        "[DoubtfulSkill] " + FILE + ":7 names scripts/go.sh, which the skill does not have." + doubtful)
                .has(
                        AT,
                        "[MisspelledTool] " + FILE
                                + ":7 names listStaff, which is no tool of this server. Did you mean list_staff? To allow it, add @SuppressWarnings(\"tenon:MisspelledTool\").")
                .has(
                        AT,
                        "[SkippedFile] skills/notes/todo.txt is in no folder that has a SKILL.md, so it is not served. Add one, or add the file to exclude. To allow it, add @SuppressWarnings(\"tenon:SkippedFile\").")
                .andNothingElse();
    }

    @Test
    void aPathAmongOtherWordsIsCheckedIfTheSkillHasItsFolder() {
        project(HEAD + "---\nFollow references/rules.md, then references/rule.md.\nRun `sh scripts/theirs.sh`.")
                .file("skills/rota/references/rules.md", "Rules")
                .javac()
                .findings()
                .has(
                        AT,
                        "[DoubtfulSkill] " + FILE
                                + ":5 names references/rule.md, which the skill does not have. Did you mean references/rules.md? To allow it, add @SuppressWarnings(\"tenon:DoubtfulSkill\").")
                .andNothingElse();
    }

    @Test
    void aLongDescription() {
        project("---\nname: rota\ndescription: " + "é".repeat(1025) + "\n---")
                .javac()
                .findings()
                .has(
                        AT,
                        "[BadSkill] " + FILE
                                + ":3 has a description of 1025 characters, and the limit is 1024. Shorten it.")
                .andNothingElse();
    }

    @Test
    void aSkillPastTheLimitIsRefusedUnread() throws IOException {
        Project project = project(HEAD + "---");
        try (RandomAccessFile huge =
                new RandomAccessFile(folder.resolve("skills/rota/huge.bin").toFile(), "rw")) {
            huge.setLength(3L << 30);
        }

        project.javac()
                .findings()
                .has(
                        AT,
                        "[BadSkill] " + FILE
                                + ":1 has 2 files of 3221225510 bytes in all, and hosts take at most 512 files and 16 MiB. Remove some, or add them to exclude.")
                .andNothingElse();
    }

    @Test
    void aSymbolicLinkMustStayWithinWhatIsServed() throws IOException {
        Project project = project(HEAD + "---")
                .file("private/key.txt", "key")
                .file("skills/rota/.env", "key")
                .file("skills/rota/a.txt", "A");
        Path skill = folder.resolve("skills/rota");
        Files.createSymbolicLink(skill.resolve("outside"), folder.resolve("private"));
        Files.createSymbolicLink(skill.resolve("env.txt"), Path.of(".env"));
        Files.createSymbolicLink(skill.resolve("b.txt"), Path.of("a.txt"));
        String message = " is a link that leads out of skills, or to a file that is left out. Put a copy in its place.";

        project.javac()
                .findings()
                .has(AT, "[BadSkill] skills/rota/outside/key.txt" + message)
                .has(AT, "[BadSkill] skills/rota/env.txt" + message)
                .andNothingElse();
    }
}
