package dev.tenon.internal.server;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.ServerSettings;
import dev.tenon.internal.execution.CallExecutor;
import dev.tenon.internal.execution.CallThreads;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WarmUpTest {
    /** Nobody reads its answers, so calls that failed would warm the wrong code up unnoticed. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyCallSucceedsAtTheClientsRevision(boolean stateless) throws IOException, InterruptedException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        new WarmUp(new CallExecutor(() -> ServerSettings.DEFAULTS, new CallThreads()), stateless, false)
                .callRepeatedly(out);

        List<String> answers = out.toString(UTF_8).lines().toList();
        assertThat(answers).hasSize(WarmUp.ROUNDS);
        for (String answer : answers) {
            JsonObject result = JsonObject.from(Json.parse(answer)).object("result");
            assertThat(result.object("structuredContent").objects("result")).hasSize(4);
            assertThat(result.containsKey("resultType")).isEqualTo(stateless);
        }
    }
}
