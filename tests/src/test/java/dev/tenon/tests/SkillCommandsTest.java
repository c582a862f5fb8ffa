package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Skills in {@code list} and {@code contract}. */
class SkillCommandsTest {
    @TempDir
    static Path folder;

    private static Path released;

    @BeforeAll
    static void release() throws IOException {
        skill("released", "leave", "Books leave.");
        skill("released", "pay", "Runs the payroll.");
        Files.writeString(skill("released", "rota", "Plans a week.").resolve("rules.md"), "No two nights.");
        released = jar("released");
    }

    private static Path skill(String version, String name, String description) throws IOException {
        Path skill = Files.createDirectories(folder.resolve(version + "/skills/" + name));
        Files.writeString(
                skill.resolve("SKILL.md"), "---\nname: " + name + "\ndescription: " + description + "\n---\nDo it.");
        return skill;
    }

    private static Path jar(String version) throws IOException {
        String skills = folder.resolve(version + "/skills").toString().replace('\\', '/');
        return UserProject.jar(
                folder.resolve(version),
                "AppMcp",
                "@McpServer(name = \"app\", skills = \"" + skills + "\") class App {}");
    }

    @Test
    void listShowsEachSkillOnceAndNotItsFiles() throws IOException {
        String list = UserProject.run(released, "list").out();

        assertThat(list.lines()
                        .dropWhile(line -> !line.equals("Skills"))
                        .map(String::strip)
                        .toList())
                .containsExactly(
                        "Skills",
                        "skill://leave/SKILL.md  (1 file)",
                        "Books leave.",
                        "skill://pay/SKILL.md  (1 file)",
                        "Runs the payroll.",
                        "skill://rota/SKILL.md  (2 files)",
                        "Plans a week.")
                .inOrder();
        assertThat(list).doesNotContain("rules.md");
        JsonNode json = JsonMapper.shared()
                .readTree(UserProject.run(released, "list", "--json").out());
        assertThat(json.at("/skills/2/resources").findValuesAsString("uri"))
                .containsExactly("skill://rota/SKILL.md", "skill://rota/rules.md");
    }

    @Test
    void theContractNamesWhatIsGoneButNotWhatIsNewOrReworded() throws IOException {
        skill("next", "payroll", "Runs the payroll.");
        Files.writeString(skill("next", "rota", "Plans a month.").resolve("new.md"), "New.");
        Path contract = released.resolveSibling("classes/META-INF/mcp/app.json");

        Child.Outcome outcome = UserProject.run(jar("next"), "contract", "--check", contract.toString());

        assertThat(outcome.out().lines().toList())
                .containsExactly(
                        "skill skill://leave/SKILL.md: removed",
                        "skill skill://pay/SKILL.md: renamed to skill://payroll/SKILL.md",
                        "skill skill://rota/SKILL.md: the file skill://rota/rules.md is gone",
                        "3 changes since " + contract + " would break callers.");
        assertThat(outcome.exitCode()).isEqualTo(1);
    }
}
