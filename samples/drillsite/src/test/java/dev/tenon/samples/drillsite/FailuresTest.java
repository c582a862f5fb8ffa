package dev.tenon.samples.drillsite;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.samples.drillsite.FakeApi.answer;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpHandler;
import dev.tenon.samples.drillsite.client.ZoneClient;
import dev.tenon.samples.drillsite.server.ApiTime;
import dev.tenon.samples.drillsite.server.DrillSite;
import dev.tenon.samples.drillsite.server.DrillSiteMcp;
import dev.tenon.testing.Reply;
import dev.tenon.testing.TestClient;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.logging.Handler;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** An API that refuses, stalls, hangs up or answers nonsense. */
class FailuresTest {
    /** Those that are listed whatever the API answers. */
    static final List<String> FIXED_RESOURCES = List.of(
            "zones://all", "skill://choose-drill-site/SKILL.md", "skill://choose-drill-site/references/weighing.md");

    private static final Map<String, Object> ZONE = Map.of("zone_id", "Z-001");
    private static final Map<String, Object> NOTE = Map.of("zone_id", "Z-001", "note", "Quartz.");

    @AutoClose
    private static FakeApi api;

    @AutoClose
    private static TestClient client;

    @BeforeAll
    static void start() throws IOException {
        api = new FakeApi();
        client = connect(Duration.ofSeconds(2));
        // A cold JVM on a busy machine may spend the short timeout on loading classes.
        assertThat(client.call("get_zone", ZONE).isError()).isTrue();
    }

    private static TestClient connect(Duration timeout) {
        return TestClient.connect(DrillSiteMcp.builder()
                .drillSite(() -> new DrillSite(new ZoneClient(api.url(), Jar.KEY)))
                .callTimeout(() -> ApiTime.deadline(timeout))
                .build());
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
    void aStatusBecomesAShortMessageAndALogLine(int status, String expected) {
        api.will(answer(status, "{\"detail\": \"" + Jar.KEY + "\"}"));
        // Outside the launcher, System.Logger writes to java.util.logging.
        Logger logger = Logger.getLogger("drillsite");
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        Handler handler = new StreamHandler(log, new SimpleFormatter());
        logger.addHandler(handler);
        try (TestClient patient = connect(Duration.ofMinutes(1))) {
            String message = patient.call("get_zone", ZONE).error();

            assertThat(message).contains(expected);
            assertThat(message).doesNotContainMatch("\\d{3}|http|" + Jar.KEY);
        } finally {
            logger.removeHandler(handler);
            handler.close();
        }
        assertThat(log.toString(UTF_8)).contains("GET " + api.url() + "/zones/Z-001 -> " + status);
        assertThat(log.toString(UTF_8)).doesNotContain(Jar.KEY);
        assertThat(api.requests()).isEqualTo(1);
    }

    @Test
    void theResourceListOutlastsAFailureWhichAReadExplains() {
        api.will(answer(401, "{}"));

        assertThat(client.resources().keySet()).containsExactlyElementsIn(FIXED_RESOURCES);
        assertThat(client.read("zones://all").error()).contains("check DRILLSITE_API_KEY");
    }

    @Test
    void aStalledBodyTimesOut() {
        api.will(exchange -> {
            exchange.sendResponseHeaders(200, 100);
            exchange.getResponseBody().write('{');
            exchange.getResponseBody().flush();
        });

        assertThat(client.call("get_zone", ZONE).error())
                .isEqualTo("The zone API did not answer in time. Try again later.");
    }

    @Test
    void theResourceListOutlastsAStalledApi() {
        api.will(exchange -> {});

        assertThat(client.resources().keySet()).containsExactlyElementsIn(FIXED_RESOURCES);
    }

    @Test
    void cancellingAReadHangsUpOnTheApi() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                TestClient patient = TestClient.connect(DrillSiteMcp.builder()
                        .drillSite(() -> new DrillSite(
                                new ZoneClient(URI.create("http://127.0.0.1:" + silent.getLocalPort()), Jar.KEY)))
                        .callTimeout(() -> Duration.ofMinutes(5))
                        .build())) {
            // The client cancels its request when its thread is interrupted.
            FutureTask<Reply> call = new FutureTask<>(() -> patient.call("get_zone", ZONE));
            new Thread(call).start();
            silent.setSoTimeout(20_000);
            try (Socket request = silent.accept()) {
                request.setSoTimeout(20_000);
                assertThat(request.getInputStream().read()).isEqualTo('G');
                call.cancel(true);

                assertThat(new String(request.getInputStream().readAllBytes(), UTF_8))
                        .contains("/zones/Z-001");
            }
        }
    }

    @Test
    void aWriteWithoutAClearAnswerIsNeverRepeated() {
        HttpHandler hang = exchange -> {};
        HttpHandler hangUp = exchange -> {
            throw new IOException("Closes the connection");
        };
        Stream.of(hang, answer(503, "{}"), hangUp).forEach(trouble -> {
            api.will(trouble);

            assertThat(client.call("add_field_note", NOTE).error()).contains("may have been saved");
            assertThat(api.requests()).isEqualTo(1);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"<html>", "{}", "null", " ", "{\"id\": \"Z-001\", \"score\": 1}"})
    void anAnswerThatIsNoZoneIsAnError(String body) {
        api.will(answer(200, body));

        assertThat(client.call("get_zone", ZONE).error()).contains("could not be read");
    }

    @Test
    void longAndManyNotesAreCapped() {
        api.will(answer(200, """
                {"id": "Z-001", "name": "A", "region": "B", "score": 1, "drivers": [], "field_notes": [%s"%s"]}
                """.formatted("\"old\",".repeat(99), "🪨".repeat(5000))));

        JsonNode zone = client.call("get_zone", ZONE).json();

        assertThat(zone.path("field_note_count").intValue()).isEqualTo(100);
        assertThat(zone.path("untrusted_field_notes")).hasSize(20);
        assertThat(zone.at("/untrusted_field_notes/19").stringValue()).isEqualTo("🪨".repeat(499) + "…");
    }
}
