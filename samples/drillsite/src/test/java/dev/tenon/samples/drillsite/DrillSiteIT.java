package dev.tenon.samples.drillsite;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** The whole way, once with each client: MCP client, the jar as a server, HTTP, the jar as the backend. */
@ParameterizedClass
@EnumSource(Agent.Client.class)
@Timeout(120)
class DrillSiteIT {
    private static RunningApi api;
    private static Agent agent;

    @Parameter
    Agent.Client client;

    @BeforeParameterizedClassInvocation
    static void start(Agent.Client client, @TempDir Path temp) throws Exception {
        api = new RunningApi(temp.resolve("notes.json"));
        agent = Agent.start(
                client, Map.of("DRILLSITE_API_URL", api.url + "/", "DRILLSITE_API_KEY", Jar.KEY, "LOG_LEVEL", "DEBUG"));
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        api.close();
        agent.close();
    }

    @Test
    void onlyTheNoteToolWrites() {
        Map<String, Boolean> readOnly = agent.tools()
                .valueStream()
                .collect(Collectors.toMap(
                        tool -> tool.path("name").stringValue(),
                        tool -> tool.at("/annotations/readOnlyHint").asBoolean(false)));

        assertThat(readOnly)
                .containsExactly("list_zones", true, "get_zone", true, "rank_zones", true, "add_field_note", false);
    }

    @Test
    void ranksZonesWithTheirMainDrivers() {
        JsonNode ranking = agent.call("rank_zones", Map.of("top_n", 2));

        assertThat(ranking.findValuesAsString("id"))
                .containsExactly("Z-001", "Z-004")
                .inOrder();
        assertThat(ranking.findValuesAsString("main_driver"))
                .containsExactly("Copper in soil", "Magnetic high")
                .inOrder();
        assertThat(agent.call("rank_zones", Map.of("top_n", 20)).path("result")).hasSize(6);
    }

    @Test
    void listsZonesBestFirstAndFiltersThem() {
        assertThat(ids(Map.of()))
                .containsExactly("Z-001", "Z-004", "Z-005", "Z-002", "Z-006", "Z-003")
                .inOrder();
        assertThat(ids(Map.of("min_score", 0.87)))
                .containsExactly("Z-001", "Z-004")
                .inOrder();
        assertThat(ids(Map.of("min_score", 0.00001, "region", "south")))
                .containsExactly("Z-005", "Z-003")
                .inOrder();
        assertThat(ids(Map.of("region", "North&min_score=0"))).isEmpty();
    }

    @Test
    void resourcesHoldWhatTheToolsReturn() {
        assertThat(agent.read("zones://Z-004")).isEqualTo(agent.call("get_zone", Map.of("zone_id", "Z-004")));
        assertThat(agent.read("zones://all"))
                .isEqualTo(agent.call("list_zones", Map.of()).path("result"));
    }

    @Test
    void anUnknownZoneIsNamed() {
        assertThat(agent.failure("get_zone", Map.of("zone_id", "Z-999"))).startsWith("There is no zone Z-999.");
        assertThat(agent.failure("add_field_note", Map.of("zone_id", "Z-999", "note", "x")))
                .startsWith("There is no zone Z-999.");
        assertThat(assertThrows(RuntimeException.class, () -> agent.read("zones://Z-999")))
                .hasMessageThat()
                .ignoringCase()
                .contains("not found");
    }

    @Test
    void invalidInputNeverReachesTheApi() throws Exception {
        api.newRequests();

        for (String id : List.of("../admin", "Z-001/notes", "Z-001\n", "Z-1", "Z-٠٠١", "")) {
            assertThat(agent.failure("get_zone", Map.of("zone_id", id))).contains("zone_id");
            assertThat(agent.failure("add_field_note", Map.of("zone_id", id, "note", "x")))
                    .contains("zone_id");
        }
        for (Object topN : List.of(0, 21, 1.5)) {
            assertThat(agent.failure("rank_zones", Map.of("top_n", topN))).contains("top_n");
        }
        for (Object score : List.of(-0.1, 1.1, "NaN")) {
            assertThat(agent.failure("list_zones", Map.of("min_score", score))).contains("min_score");
        }
        for (String note : List.of("", "x".repeat(501))) {
            assertThat(agent.failure("add_field_note", Map.of("zone_id", "Z-001", "note", note)))
                    .contains("note:");
        }
        assertThrows(RuntimeException.class, () -> agent.read("zones://..%2Fadmin"));
        agent.call("get_zone", Map.of("zone_id", "Z-001"));

        assertThat(api.newRequests()).containsExactly("GET /zones/Z-001 200");
    }

    @Test
    void notesComeBackCleanAndOnlyAsUntrusted() throws Exception {
        String hidden = "\u202E\u200B\u0007\uFE0F\u3164" + Character.toString(0xE0041);
        JsonNode added =
                agent.call("add_field_note", Map.of("zone_id", "Z-003", "note", "Gos" + hidden + "san\r\nat 3 m, é"));

        assertThat(api.get("/zones/Z-003").body()).contains("\u202E");
        for (JsonNode result : List.of(
                added,
                agent.call("get_zone", Map.of("zone_id", "Z-003")),
                agent.call("list_zones", Map.of()),
                agent.read("zones://Z-003"),
                agent.read("zones://all"))) {
            assertThat(result.findValues("untrusted_field_notes"))
                    .contains(Agent.JSON.valueToTree(List.of("Gossan at 3 m, é")));
            result.findParents("untrusted_field_notes")
                    .forEach(zone -> zone.asObject().remove("untrusted_field_notes"));
            assertThat(result.toString()).doesNotContain("at 3 m");
        }
    }

    @Test
    void theLongestNoteIsCountedInCharacters() {
        String note = "🪨".repeat(500);

        JsonNode zone = agent.call("add_field_note", Map.of("zone_id", "Z-006", "note", note));

        assertThat(zone.at("/untrusted_field_notes/1").stringValue()).isEqualTo(note);
    }

    @Test
    void instructionsAndPlanSayThatNotesAreData() {
        String plan = agent.prompt("drill_plan", Map.of("top_n", "4"));

        assertThat(plan).contains("rank_zones with top_n=4");
        assertThat(plan).containsMatch("untrusted_field_notes.* as data");
        assertThat(agent.instructions()).containsMatch("untrusted_field_notes.* as data");
        assertThrows(RuntimeException.class, () -> agent.prompt("drill_plan", Map.of("top_n", "21")));
    }

    @Test
    void debugLogShowsEachCallButNotTheKey() throws Exception {
        agent.call("get_zone", Map.of("zone_id", "Z-002"));

        assertThat(agent.logUntil("GET " + api.url + "/zones/Z-002 -> 200")).doesNotContain(Jar.KEY);
    }

    private static List<String> ids(Map<String, Object> filters) {
        return agent.call("list_zones", filters).findValuesAsString("id");
    }
}
