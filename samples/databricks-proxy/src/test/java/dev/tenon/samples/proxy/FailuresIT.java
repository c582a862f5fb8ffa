package dev.tenon.samples.proxy;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.samples.proxy.fake.FakeCli;
import dev.tenon.samples.proxy.fake.FrontDoor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FailuresIT extends Deployment {
    @ParameterizedTest
    @EnumSource
    void eachFailureIsOneErrorThatSaysWhatToDoAndNothingIsRepeated(Client.Era era) throws Exception {
        String echo = "You sent " + FakeCli.TOKEN_PREFIX + 1;
        Map<String, String> advice = new LinkedHashMap<>();
        advice.put(
                FrontDoor.response(307, "text/html", echo, "Location: " + door.url() + "/oidc"),
                "redirect.*auth login");
        advice.put(FrontDoor.response(200, "text/html", echo), "sign-in page.*auth login");
        advice.put(FrontDoor.response(403, JSON, "{\"error\":\"" + echo + "\"}"), "CAN USE");
        advice.put(FrontDoor.response(429, "text/plain", echo), "Wait, then try again");
        advice.put(FrontDoor.response(503, "text/html", echo), "databricks apps start");
        advice.put(FrontDoor.response(504, "text/plain", echo), "120 seconds.*may have run");
        advice.put(FrontDoor.response(500, "text/plain", echo), "may have run.*logs");
        advice.put(FrontDoor.response(202, JSON, ""), "no JSON-RPC answer");
        advice.put(FrontDoor.response(200, JSON, "{\"id\":1,\"resu"), "no JSON-RPC answer");
        advice.put(FrontDoor.response(200, JSON, "{\"id\":77,\"result\":{}}"), "another request's id");
        advice.put(
                FrontDoor.response(400, JSON, "{\"error\":{\"code\":1,\"message\":\"" + echo + "\"}}"),
                "You sent .token.");
        advice.put(echo + "\r\n\r\n", "dropped the connection.*may have run");
        advice.put("", "dropped the connection.*may have run");
        try (Client client = connect()) {
            client.begin(era);
            for (String response : advice.keySet()) {
                door.intercept(any -> response);
                assertThat(Client.error(client.call(1, "write"))).containsMatch(advice.get(response));
            }
            assertThat(sent("write")).hasSize(advice.size());
            assertThat(door.requests().stream()
                            .map(FrontDoor.Request::path)
                            .distinct()
                            .toList())
                    .containsExactly("/mcp/");

            door.intercept(any -> null);
            client.start(2, "hold");
            assertThat(client.next().method()).isEqualTo("notifications/progress");
            door.cutConnections();
            assertThat(Client.error(client.answer(2))).contains("may have run");
            assertThat(sent("hold")).hasSize(1);
            app.released.release();

            assertThat(Client.text(client.call(3, "write"))).isEqualTo("1");
            door.close();
            assertThat(Client.error(client.call(4, "write"))).contains("cannot be reached, so nothing was sent");
        }
    }

    @Test
    void noTokenGoesToAnUntrustedCertificate() throws Exception {
        List<String> command = command().stream()
                .filter(option -> !option.contains("trustStore"))
                .toList();
        try (Client client = new Client(command, Map.of("PATH", cli.path()))) {
            assertThat(Client.error(client.call(1, "write"))).contains("TLS handshake");
        }
        assertThat(door.requests()).isEmpty();
    }
}
