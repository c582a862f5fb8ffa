package dev.tenon.samples.proxy;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.samples.proxy.rpc.Message;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RelayIT extends Deployment {
    @ParameterizedTest
    @EnumSource
    void callsRunConcurrentlyStreamProgressAndCanBeCancelled(Client.Era era) throws Exception {
        try (Client client = connect()) {
            client.begin(era);
            for (int id = 1; id <= 8; id++) {
                client.start(id, "hold");
                assertThat(client.next().params().path("progressToken").asInt()).isEqualTo(id);
            }
            assertThat(Client.text(client.call(9, "write"))).isEqualTo("1");

            client.cancel(3);
            app.cancelled.acquire();
            app.released.release(8);

            List<Integer> answered = new ArrayList<>();
            for (int i = 0; i < 7; i++) {
                Message response = client.next();
                assertThat(Client.text(response)).isEqualTo("released");
                answered.add(response.id().asInt());
            }
            assertThat(answered).containsExactly(1, 2, 4, 5, 6, 7, 8);
            assertThat(sent("notifications/cancelled")).hasSize(era == Client.Era.HANDSHAKE ? 1 : 0);
        }
        assertThat(cli.calls()).containsExactly("auth token --host " + Client.WORKSPACE);
    }
}
