package dev.tenon.samples.drillsite;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Path;
import java.util.Map;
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

    /** The SDK's clients check each structured result against the listed schema. */
    @Test
    void theClientTakesEveryKindOfAnswer() {
        JsonNode zone = agent.call("add_field_note", Map.of("zone_id", "Z-003", "note", "Gossan 🪨"));

        assertThat(zone.at("/untrusted_field_notes/0").stringValue()).isEqualTo("Gossan 🪨");
        assertThat(agent.tools()).hasSize(4);
        assertThat(agent.call("get_zone", Map.of("zone_id", "Z-003"))).isEqualTo(zone);
        assertThat(agent.read("zones://Z-003")).isEqualTo(zone);
        assertThat(agent.call("list_zones", Map.of()).path("result")).isEqualTo(agent.read("zones://all"));
        assertThat(agent.call("rank_zones", Map.of("top_n", 2)).path("result")).hasSize(2);
        assertThat(agent.prompt("drill_plan", Map.of("top_n", "4"))).contains("top_n=4");
        assertThat(agent.instructions()).startsWith("Finds drill targets");
        assertThat(agent.failure("get_zone", Map.of("zone_id", "Z-999"))).startsWith("There is no zone Z-999.");
        assertThat(assertThrows(RuntimeException.class, () -> agent.read("zones://Z-999")))
                .hasMessageThat()
                .ignoringCase()
                .contains("not found");
    }

    @Test
    void theApiLogsEachRequest() throws Exception {
        api.newRequests();

        agent.call("get_zone", Map.of("zone_id", "Z-001"));

        assertThat(api.newRequests()).containsExactly("GET /zones/Z-001 200");
    }

    @Test
    void debugLogShowsEachCallButNotTheKey() throws Exception {
        agent.call("get_zone", Map.of("zone_id", "Z-002"));

        assertThat(agent.logUntil("GET " + api.url + "/zones/Z-002 -> 200")).doesNotContain(Jar.KEY);
    }
}
