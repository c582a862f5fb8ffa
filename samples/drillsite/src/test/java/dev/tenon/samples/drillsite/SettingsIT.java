package dev.tenon.samples.drillsite;

import static com.google.common.truth.Truth.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The environment and {@code --demo}. */
@Timeout(120)
class SettingsIT {
    /** Holds a port on which nothing listens. */
    private final Socket reserved = new Socket();

    private String deadUrl;

    @BeforeEach
    void reservePort() throws Exception {
        reserved.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        deadUrl = "http://127.0.0.1:" + reserved.getLocalPort();
    }

    @AfterEach
    void releasePort() throws Exception {
        reserved.close();
    }

    @Test
    void withoutDemoAnUnreachableApiIsAnError() throws Exception {
        Jar.Outcome outcome = Jar.run(
                Map.of("DRILLSITE_API_URL", deadUrl), "call", "add_field_note", "zone_id=Z-001", "note=Quartz.");

        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.output().lines().toList())
                .contains("The zone API cannot be reached. Ask the user to start it, or to check DRILLSITE_API_URL.");
        assertThat(outcome.output()).contains(deadUrl + "/zones/Z-001/notes -> java.net.ConnectException");
    }

    @Test
    void demoBringsItsOwnBackendAndTheClientIsClosedAtTheEnd() throws Exception {
        Jar.Outcome outcome = Jar.run(
                Map.of("DRILLSITE_API_URL", deadUrl, "LOG_LEVEL", "DEBUG"),
                "--demo",
                "call",
                "add_field_note",
                "zone_id=Z-003",
                "note=Brine at 3 m");

        assertThat(outcome.exitCode()).isEqualTo(0);
        assertThat(outcome.output()).containsMatch("(?s)Brine at 3 m.*Closed the HTTP client");
    }

    @Test
    void aBadSettingIsNamedButNotRepeated() throws Exception {
        assertRefused("DRILLSITE_API_KEY", "hunter2\nhunter2");
        assertRefused("DRILLSITE_API_URL", deadUrl.replace("//", "//me:hunter2@"));
    }

    private void assertRefused(String variable, String value) throws Exception {
        Map<String, String> environment = new HashMap<>(Map.of("DRILLSITE_API_URL", deadUrl, "LOG_LEVEL", "DEBUG"));
        environment.put(variable, value);

        Jar.Outcome outcome = Jar.run(environment, "call", "list_zones");

        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.output()).contains(variable + " must be");
        assertThat(outcome.output()).doesNotContain("hunter2");
    }
}
