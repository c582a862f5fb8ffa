package dev.tenon.samples.drillsite;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.samples.drillsite.FakeApi.answer;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the model and stderr are told when the API refuses. */
@Timeout(120)
class FailuresIT {
    private static final Map<String, Object> ZONE = Map.of("zone_id", "Z-001");

    @AutoClose
    private static FakeApi api;

    @AutoClose
    private static Agent agent;

    @BeforeAll
    static void start() throws IOException {
        api = new FakeApi();
        agent = Agent.start(
                Agent.Client.MODERN,
                Map.of(
                        "DRILLSITE_API_URL",
                        api.url().toString(),
                        "DRILLSITE_API_KEY",
                        Jar.KEY,
                        "DRILLSITE_API_TIMEOUT",
                        "60"));
    }

    @ParameterizedTest
    @CsvSource({
        "401, check DRILLSITE_API_KEY",
        "403, check DRILLSITE_API_KEY",
        "422, rejected these arguments",
        "429, refused the request",
        "500, Try again later",
        "503, Try again later",
        "307, has moved"
    })
    void aStatusBecomesAShortMessageAndALogLine(int status, String expected) throws Exception {
        api.will(answer(status, "{\"detail\": \"" + Jar.KEY + "\"}"));

        String message = agent.failure("get_zone", ZONE);

        assertThat(message).contains(expected);
        assertThat(message).doesNotContainMatch("\\d{3}|http|" + Jar.KEY);
        assertThat(agent.logUntil("GET " + api.url() + "/zones/Z-001 -> " + status))
                .doesNotContain(Jar.KEY);
        assertThat(api.requests()).isEqualTo(1);
    }
}
