package dev.tenon.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.processor.testing.Served.json;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.processor.testing.Build;
import dev.tenon.processor.testing.Project;
import dev.tenon.processor.testing.Served;
import dev.tenon.testing.Revision;
import dev.tenon.testing.TestClient;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Serves folders of skills. The Node tests read them with the official client too. */
class SkillsTest {
    private static final String ROTA = "skill://plan-rota/";
    private static final Map<String, byte[]> FILES = new TreeMap<>();

    private static Build build;
    private static Served server;

    private static String skill(String name) {
        return "---\nname: " + name + "\ndescription: Does " + name + ".\n---\nText";
    }

    @BeforeAll
    static void compile(@TempDir Path folder) {
        byte[] large = new byte[700_000];
        new Random(1).nextBytes(large);
        FILES.put(
                "SKILL.md",
                "\uFEFF---\r\nname: plan-rota\r\ndescription: >\r\n  Plans a\r\n  week.\r\nversion: 1.5\r\nhint: ${HOME}\r\nmodel:\r\ntags: [a, 0x10, true]\r\nmetadata:\r\n  owner: \"7\" # who\r\n---\r\nSee [rules](<references/the rules (1).md#top>), `list_staff` and `staff_id`.\r\n"
                        .getBytes(UTF_8));
        FILES.put(
                "references/the rules (1).md",
                "Back [up](../SKILL.md), [by the root](assets/logo.png), [out](https://example.com). */ \\u000a"
                        .getBytes(UTF_8));
        FILES.put("references/latin1.txt", "Café".getBytes(StandardCharsets.ISO_8859_1));
        FILES.put("references/empty", new byte[0]);
        FILES.put("assets/logo.png", large);
        FILES.put("swap/SKILL.md", skill("swap").getBytes(UTF_8));
        Project project = new Project(folder)
                .source("App", """
                        @McpServer(name = "s", skills = "skills", exclude = "*.log")
                        public class App {
                            /** Lists. */ @McpTool void listStaff(Optional<String> staffId) {}
                            /** Any. */ @McpResource("skill://{+path}") Optional<String> wider(String path) { return Optional.empty(); }
                            public static AppMcp.Builder onlyLeave() { return AppMcp.builder().visibleIf((definition, caller) -> definition.name().equals("leave")); }
                            public static AppMcp.Builder withoutLogo() {
                                return AppMcp.builder().visibleIf((definition, caller) -> !(definition instanceof ResourceDefinition file && file.uri().endsWith(".png")));
                            }
                        }""")
                .file("skills/README.md", "About")
                .file("skills/team/leave/skill.md", skill("leave"))
                .file("skills/team/leave/form.txt", "Form")
                .file("skills/plan-rota/.env", "SECRET")
                .file("skills/plan-rota/.git/config", "SECRET")
                .file("skills/plan-rota/debug.log", "SECRET");
        FILES.forEach((path, bytes) -> project.file("skills/plan-rota/" + path, bytes));
        build = project.javac();
        server = build.serve("AppMcp");
    }

    private static JsonNode request(Served served, String method, String uri) {
        return served.request(method, Map.of("uri", uri));
    }

    private static List<String> uris(JsonNode entries) {
        return entries.valueStream().map(entry -> entry.get("uri").asString()).toList();
    }

    @Test
    void listsEachSkillWithAllItsFrontMatter() {
        JsonNode result = server.request("skills/list", Map.of()).get("result");

        assertThat(uris(result.get("skills")))
                .containsExactly(ROTA + "SKILL.md", ROTA + "swap/SKILL.md", "skill://team/leave/SKILL.md");
        assertThat(result.at("/skills/0/frontmatter")).isEqualTo(json("""
                {"name": "plan-rota", "description": "Plans a week.\\n", "version": 1.5, "hint": "${HOME}", "model": null, "tags": ["a", 16, true], "metadata": {"owner": "7"}}"""));
        assertThat(request(server, "skills/get", ROTA + "SKILL.md").at("/result/skill"))
                .isEqualTo(result.at("/skills/0"));
        assertThat(server.request("server/discover", Map.of())
                        .at("/result/instructions")
                        .asString())
                .contains(ROTA + "SKILL.md");
    }

    @Test
    void theBytesServedAreTheBytesHashedAndThoseOfTheFile() throws Exception {
        JsonNode files = request(server, "skills/get", ROTA + "SKILL.md").at("/result/skill/resources");

        assertThat(files).hasSize(FILES.size());
        for (JsonNode file : files) {
            JsonNode contents = request(
                            server, "resources/read", file.get("uri").asString())
                    .at("/result/contents/0");
            byte[] bytes = contents.has("text")
                    ? contents.get("text").asString().getBytes(UTF_8)
                    : Base64.getDecoder().decode(contents.get("blob").asString());
            assertThat(bytes)
                    .isEqualTo(FILES.get(
                            URI.create(file.get("uri").asString()).getPath().substring(1)));
            assertThat(file.get("size").asInt()).isEqualTo(bytes.length);
            assertThat(file.get("digest").asString())
                    .isEqualTo("sha256:"
                            + HexFormat.of()
                                    .formatHex(
                                            MessageDigest.getInstance("SHA-256").digest(bytes)));
        }
    }

    @Test
    void aDirectoryListsItsOwnChildren() {
        JsonNode root =
                request(server, "resources/directory/read", "skill://plan-rota").at("/result/resources");

        assertThat(uris(root)).containsExactly(ROTA + "SKILL.md", ROTA + "assets", ROTA + "references", ROTA + "swap");
        assertThat(root.at("/1/mimeType").asString()).isEqualTo("inode/directory");
        assertThat(request(server, "resources/directory/read", ROTA + "references")
                        .at("/result/resources")
                        .findValuesAsString("name"))
                .containsExactly("empty", "latin1.txt", "the rules (1).md");
    }

    @ParameterizedTest
    @CsvSource({
        "skills/get, skill://plan-rota",
        "skills/get, skill://plan-rota/assets/logo.png",
        "skills/get, skill://%",
        "resources/directory/read, skill://plan-rota/SKILL.md",
        "resources/directory/read, skill://plan",
        "resources/directory/read, skill:",
        "resources/read, skill://plan-rota/.env",
        "resources/read, skill://plan-rota/debug.log"
    })
    void whatIsNotThereIsInvalidParams(String method, String uri) {
        assertThat(request(server, method, uri).at("/error/code").asInt()).isEqualTo(-32602);
    }

    @Test
    void anOlderClientSeesPlainResources() {
        TestClient client = TestClient.builder().revision(Revision.V2025_06_18).connect(server.server());

        assertThat(client.resources().get("skill://team/leave/SKILL.md")).isEqualTo(json("""
                {"name": "leave", "description": "Does leave.", "uri": "skill://team/leave/SKILL.md", "mimeType": "text/markdown", "size": 49}"""));
        assertThat(client.read("skill://team/leave/form.txt").text()).isEqualTo("Form");
        assertThat(client.request("skills/list", Map.of()).error()).contains("Method not found");
    }

    @Test
    void aHiddenSkillIsNowhereToBeSeen() {
        Served guarded = build.serve("App", "onlyLeave");

        assertThat(uris(guarded.request("skills/list", Map.of()).at("/result/skills")))
                .containsExactly("skill://team/leave/SKILL.md");
        assertThat(guarded.read("skill://team/leave/form.txt")).isEqualTo("Form");
        for (String method : List.of("server/discover", "resources/list")) {
            assertThat(guarded.request(method, Map.of()).toString()).doesNotContain("plan-rota");
        }
        assertThat(guarded.read(ROTA + "references/empty")).startsWith("-32602");
        assertThat(request(guarded, "skills/get", ROTA + "SKILL.md").has("error"))
                .isTrue();
        assertThat(request(guarded, "resources/directory/read", ROTA + "assets").has("error"))
                .isTrue();
    }

    @Test
    void aSkillWithAHiddenFileIsNotListed() {
        assertThat(build.serve("App", "withoutLogo")
                        .request("skills/list", Map.of())
                        .toString())
                .doesNotContain("logo.png");
    }
}
