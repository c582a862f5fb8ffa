package dev.tenon.samples.proxy;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.samples.proxy.fake.FrontDoor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class RecoveryIT extends Deployment {
    private static final String SESSION = "Mcp-Session-Id";

    @ParameterizedTest
    @EnumSource
    void aSubscriptionOutlivesADeployment(Client.Era era) throws Exception {
        try (Client client = connect();
                App next = new App()) {
            client.begin(era);
            if (era == Client.Era.HANDSHAKE) {
                client.request(1, "resources/subscribe", "'uri':'notes://a'");
                assertThat(client.answer(1).isError()).isFalse();
            } else {
                client.request(1, "subscriptions/listen", "'notifications':{'resourceSubscriptions':['notes://a']}");
                assertThat(client.next().method()).isEqualTo("notifications/subscriptions/acknowledged");
            }

            door.switchTo(next.url);
            door.cutConnections();

            AtomicBoolean subscribed = new AtomicBoolean();
            await(() -> {
                next.server.changes().resourceUpdated("notes://a", caller -> !subscribed.getAndSet(true));
                return subscribed.get();
            });
            List<String> expected = new ArrayList<>(List.of("notifications/resources/updated"));
            if (era == Client.Era.HANDSHAKE) {
                // The new process cannot know what was missed, so it announces everything.
                expected.add("notifications/resources/updated");
                for (String list : List.of("tools", "prompts", "resources")) {
                    expected.add("notifications/" + list + "/list_changed");
                }
            }
            List<String> received = new ArrayList<>();
            while (received.size() < expected.size()) {
                received.add(client.next().method());
            }
            assertThat(received).containsExactlyElementsIn(expected);
            client.cancel(1);
        }
    }

    @Test
    void aLostSessionIsOpenedAgainOnceAndItsQuestionsAreForgotten() throws Exception {
        try (Client client = connect()) {
            client.begin(Client.Era.HANDSHAKE);
            client.request(1, "logging/setLevel", "'level':'debug'");
            client.answer(1);
            client.start(2, "greet");
            Received stale = client.next();
            String lost = sent("greet").get(0).headers().get(SESSION);
            door.intercept(
                    request -> lost.equals(request.headers().get(SESSION)) ? FrontDoor.response(404, JSON, "") : null);

            for (int id = 3; id <= 6; id++) {
                client.start(id, "write");
            }
            for (String list : List.of("tools", "prompts", "resources")) {
                assertThat(client.next().method()).isEqualTo("notifications/" + list + "/list_changed");
            }
            for (int i = 0; i < 4; i++) {
                assertThat(Client.text(client.next())).matches("[1-4]");
            }
            assertThat(sent("\"initialize\"")).hasSize(2);
            assertThat(sent("logging/setLevel")).hasSize(2);

            client.start(7, "greet");
            Received fresh = client.next();
            String answer = "{'jsonrpc':'2.0','id':%s,'result':{'action':'accept','content':{'name':'%s'}}}";
            client.send(answer.formatted(stale.id(), "Stale"));
            client.send(answer.formatted(fresh.id(), "Ada"));
            assertThat(Client.text(client.answer(7))).isEqualTo("Hello, Ada");
            client.cancel(2);
        }
        assertThat(app.writes.get()).isEqualTo(4);
        assertThat(sent("Stale")).isEmpty();
    }

    @Test
    void aStreamWithEventIdsIsResumedAndItsCallIsNotRepeated() throws Exception {
        door.intercept(request -> {
            if (request.body().contains("slow")) {
                return FrontDoor.response(200, SSE, "id: e1\nretry: 10\ndata:\n\nid: e2\ndata: {\"cut");
            }
            return "e1".equals(request.headers().get("Last-Event-ID"))
                    ? FrontDoor.response(200, SSE, "id: e2\ndata: {\"id\":1,\"result\":{}}\n\n")
                    : null;
        });
        try (Client client = connect()) {
            client.begin(Client.Era.HANDSHAKE);
            assertThat(client.call(1, "slow").isError()).isFalse();
        }
        assertThat(sent("slow")).hasSize(1);
    }

    @Test
    void reconnectingInTheBackgroundOpensNoBrowser() throws Exception {
        try (Client client = connect()) {
            client.begin(Client.Era.HANDSHAKE);
            client.call(1, "write");
            cli.revokeTokens();
            cli.signOut();
            door.cutConnections();
            await(() -> cli.calls().size() >= 3);
        }
        assertThat(cli.calls().toString()).doesNotContain("login");
    }
}
