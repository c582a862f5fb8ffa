package dev.tenon.internal.launch;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.junit.jupiter.api.Test;

class DryRunTest {
    @Test
    void goesAllTheWayToAToolsAnswer() {
        DryRun dryRun = new DryRun();

        dryRun.run();

        assertThat(new String(dryRun.lastAnswer(), UTF_8)).contains("\"text\":\"ready\"}],\"isError\":false");
    }
}
