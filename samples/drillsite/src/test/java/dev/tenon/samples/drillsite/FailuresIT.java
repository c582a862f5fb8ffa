package dev.tenon.samples.drillsite;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What the real backend never does, played by a fake on loopback. */
@Timeout(120)
class FailuresIT {
    private static final Map<String, Object> ZONE = Map.of("zone_id", "Z-001");
    private static final Map<String, Object> NOTE = Map.of("zone_id", "Z-001", "note", "Quartz.");
    private static final AtomicInteger REQUESTS = new AtomicInteger();

    private static volatile HttpHandler behaviour;
    private static HttpServer fake;
    private static String url;
    private static Agent agent;

    @BeforeAll
    static void start() throws IOException {
        fake = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        fake.createContext("/", exchange -> {
            REQUESTS.incrementAndGet();
            exchange.getRequestBody().readAllBytes();
            behaviour.handle(exchange);
        });
        fake.start();
        url = "http://127.0.0.1:" + fake.getAddress().getPort();
        agent = Agent.start(
                Agent.Client.MODERN,
                Map.of("DRILLSITE_API_URL", url, "DRILLSITE_API_KEY", Jar.KEY, "DRILLSITE_API_TIMEOUT", "2"));
        // A cold JVM on a busy machine may spend the short timeout on loading classes.
        behaviour = answer(404, "{}");
        agent.failure("get_zone", ZONE);
    }

    @AfterAll
    static void stop() {
        fake.stop(0);
        agent.close();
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
        behaviour = answer(status, "{\"detail\": \"" + Jar.KEY + "\"}");
        REQUESTS.set(0);

        String message = agent.failure("get_zone", ZONE);

        assertThat(message).contains(expected);
        assertThat(message).doesNotContainMatch("\\d{3}|http|" + Jar.KEY);
        assertThat(agent.logUntil("GET " + url + "/zones/Z-001 -> " + status)).doesNotContain(Jar.KEY);
        assertThat(REQUESTS.get()).isEqualTo(1);
    }

    @Test
    void aStalledBodyTimesOut() {
        behaviour = exchange -> {
            exchange.sendResponseHeaders(200, 100);
            exchange.getResponseBody().write('{');
            exchange.getResponseBody().flush();
        };

        assertThat(agent.failure("get_zone", ZONE)).isEqualTo("The zone API did not answer in time. Try again later.");
    }

    @Test
    void aWriteWithoutAClearAnswerIsNeverRepeated() {
        HttpHandler hang = exchange -> {};
        HttpHandler hangUp = exchange -> {
            throw new IOException("Closes the connection");
        };
        Stream.of(hang, answer(503, "{}"), hangUp).forEach(trouble -> {
            behaviour = trouble;
            REQUESTS.set(0);

            assertThat(agent.failure("add_field_note", NOTE)).contains("may have been saved");
            assertThat(REQUESTS.get()).isEqualTo(1);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"<html>", "{}", "null", " ", "{\"id\": \"Z-001\", \"score\": 1}"})
    void anAnswerThatIsNoZoneIsAnError(String body) {
        behaviour = answer(200, body);

        assertThat(agent.failure("get_zone", ZONE)).contains("could not be read");
    }

    @Test
    void longAndManyNotesAreCapped() {
        behaviour = answer(200, """
                {"id": "Z-001", "name": "A", "region": "B", "score": 1, "drivers": [], "field_notes": [%s"%s"]}
                """.formatted("\"old\",".repeat(99), "🪨".repeat(5000)));

        JsonNode zone = agent.call("get_zone", ZONE);

        assertThat(zone.path("field_note_count").intValue()).isEqualTo(100);
        assertThat(zone.path("untrusted_field_notes")).hasSize(20);
        assertThat(zone.at("/untrusted_field_notes/19").stringValue()).isEqualTo("🪨".repeat(499) + "…");
    }

    private static HttpHandler answer(int status, String body) {
        return exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().set("Location", url + "/elsewhere");
                exchange.sendResponseHeaders(status, 0);
                exchange.getResponseBody().write(body.getBytes(UTF_8));
            }
        };
    }
}
