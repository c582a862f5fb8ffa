package dev.tenon.samples.drillsite;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.samples.drillsite.api.Backend;
import dev.tenon.samples.drillsite.api.NoteStore;
import dev.tenon.samples.drillsite.client.ZoneClient;
import dev.tenon.samples.drillsite.server.DrillSite;
import dev.tenon.samples.drillsite.server.DrillSiteMcp;
import dev.tenon.testing.Revision;
import dev.tenon.testing.TestClient;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The tools, resources and prompt, with a fresh backend in this process for each test. */
@ParameterizedClass
@EnumSource(
        value = Revision.class,
        names = {"V2025_11_25", "V2026_07_28"})
class DrillSiteTest {
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final ZoneClient api;

    @AutoClose
    private final TestClient client;

    DrillSiteTest(Revision revision) throws IOException {
        URI url = Backend.start(0, Jar.KEY, NoteStore.inMemory(), requests::add);
        api = new ZoneClient(url, Jar.KEY);
        client = TestClient.builder()
                .revision(revision)
                .connect(DrillSiteMcp.builder()
                        .drillSite(() -> new DrillSite(api))
                        .callTimeout(() -> Duration.ofMinutes(1))
                        .build());
    }

    @Test
    void onlyTheNoteToolWrites() {
        Map<String, Boolean> readOnly = client.tools().values().stream()
                .collect(Collectors.toMap(
                        tool -> tool.path("name").stringValue(),
                        tool -> tool.at("/annotations/readOnlyHint").asBoolean(false)));

        assertThat(readOnly)
                .containsExactly("list_zones", true, "get_zone", true, "rank_zones", true, "add_field_note", false);
    }

    @Test
    void ranksZonesWithTheirMainDrivers() {
        JsonNode ranking = client.call("rank_zones", Map.of("top_n", 2)).json();

        assertThat(ranking.findValuesAsString("id"))
                .containsExactly("Z-001", "Z-004")
                .inOrder();
        assertThat(ranking.findValuesAsString("main_driver"))
                .containsExactly("Copper in soil", "Magnetic high")
                .inOrder();
        assertThat(client.call("rank_zones", Map.of("top_n", 20)).json().path("result"))
                .hasSize(6);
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
        assertThat(client.read("zones://Z-004").json())
                .isEqualTo(client.call("get_zone", Map.of("zone_id", "Z-004")).json());
        assertThat(client.read("zones://all").json())
                .isEqualTo(client.call("list_zones", Map.of()).json().path("result"));
    }

    @Test
    void listsEachZoneAsAResourceBestFirst() {
        Map<String, JsonNode> resources = client.resources();

        assertThat(resources.keySet())
                .containsExactly(
                        "zones://all",
                        "skill://choose-drill-site/SKILL.md",
                        "skill://choose-drill-site/references/weighing.md",
                        "zones://Z-001",
                        "zones://Z-004",
                        "zones://Z-005",
                        "zones://Z-002",
                        "zones://Z-006",
                        "zones://Z-003")
                .inOrder();
        assertThat(resources.get("zones://Z-001")).isEqualTo(JsonMapper.shared().readTree("""
                {"uri": "zones://Z-001", "name": "Z-001", "title": "Copper Ridge (Z-001)",
                 "description": "Copper Ridge: region North, prospectivity 0.92.", "mimeType": "application/json"}"""));
        assertThat(requests).containsExactly("GET /zones 200");
    }

    @Test
    void anUnknownZoneIsNamed() {
        assertThat(client.call("get_zone", Map.of("zone_id", "Z-999")).error()).startsWith("There is no zone Z-999.");
        assertThat(client.call("add_field_note", Map.of("zone_id", "Z-999", "note", "x"))
                        .error())
                .startsWith("There is no zone Z-999.");
        assertThat(client.read("zones://Z-999").error()).ignoringCase().contains("not found");
    }

    @Test
    void invalidInputNeverReachesTheApi() {
        for (String id : List.of("../admin", "Z-001/notes", "Z-001\n", "Z-1", "Z-٠٠١", "")) {
            assertThat(client.call("get_zone", Map.of("zone_id", id)).error()).contains("zone_id");
            assertThat(client.call("add_field_note", Map.of("zone_id", id, "note", "x"))
                            .error())
                    .contains("zone_id");
        }
        for (Object topN : List.of(0, 21, 1.5)) {
            assertThat(client.call("rank_zones", Map.of("top_n", topN)).error()).contains("top_n");
        }
        for (Object score : List.of(-0.1, 1.1, "NaN")) {
            assertThat(client.call("list_zones", Map.of("min_score", score)).error())
                    .contains("min_score");
        }
        for (String note : List.of("", "x".repeat(501))) {
            assertThat(client.call("add_field_note", Map.of("zone_id", "Z-001", "note", note))
                            .error())
                    .contains("note:");
        }
        assertThat(client.read("zones://..%2Fadmin").isError()).isTrue();
        client.call("get_zone", Map.of("zone_id", "Z-001")).result();

        assertThat(requests).containsExactly("GET /zones/Z-001 200");
    }

    @Test
    void notesComeBackCleanAndOnlyAsUntrusted() {
        String hidden = "\u202E\u200B\u0007\uFE0F\u3164" + Character.toString(0xE0041);
        JsonNode added = client.call(
                        "add_field_note", Map.of("zone_id", "Z-003", "note", "Gos" + hidden + "san\r\nat 3 m, é"))
                .json();

        assertThat(api.zone("Z-003", Duration.ofMinutes(1))
                        .orElseThrow()
                        .fieldNotes()
                        .toString())
                .contains("\u202E");
        for (JsonNode result : List.of(
                added,
                client.call("get_zone", Map.of("zone_id", "Z-003")).json(),
                client.call("list_zones", Map.of()).json(),
                client.read("zones://Z-003").json(),
                client.read("zones://all").json())) {
            assertThat(result.findValues("untrusted_field_notes"))
                    .contains(JsonMapper.shared().valueToTree(List.of("Gossan at 3 m, é")));
            result.findParents("untrusted_field_notes")
                    .forEach(zone -> zone.asObject().remove("untrusted_field_notes"));
            assertThat(result.toString()).doesNotContain("at 3 m");
        }
    }

    @Test
    void theLongestNoteIsCountedInCharacters() {
        String note = "🪨".repeat(500);

        JsonNode zone = client.call("add_field_note", Map.of("zone_id", "Z-006", "note", note))
                .json();

        assertThat(zone.at("/untrusted_field_notes/1").stringValue()).isEqualTo(note);
    }

    @Test
    void instructionsAndPlanSayThatNotesAreData() {
        String plan = client.prompt("drill_plan", Map.of("top_n", "4")).text();

        assertThat(plan).contains("rank_zones with top_n=4");
        assertThat(plan).containsMatch("untrusted_field_notes.* as data");
        assertThat(client.instructions()).containsMatch("untrusted_field_notes.* as data");
        assertThat(client.prompt("drill_plan", Map.of()).text()).contains("top_n=3.");
        assertThat(client.prompt("drill_plan", Map.of("top_n", "")).text()).contains("top_n=3.");
        assertThat(client.prompt("drill_plan", Map.of("top_n", "21")).isError()).isTrue();
    }

    private List<String> ids(Map<String, Object> filters) {
        return client.call("list_zones", filters).json().findValuesAsString("id");
    }
}
