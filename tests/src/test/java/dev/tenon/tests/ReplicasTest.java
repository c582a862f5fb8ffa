package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;

import java.net.URI;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Two replicas behind nginx, round robin. It is skipped without nginx, which {@code .ci/run} installs. */
class ReplicasTest {
    private static Remote replica() throws Exception {
        return Remote.streamable(Launch.desk().env("MCP_STATE_KEY", "0123456789abcdef0123456789abcdef"));
    }

    private static String answering(JsonNode asked, String key, String word) {
        return "{name:'twice',requestState:" + asked.at("/result/requestState") + ",inputResponses:{" + key
                + ":{action:'accept',content:{word:'" + word + "'}}}}";
    }

    @Test
    @SuppressWarnings("try") // A replica is killed inside the block.
    void anyReplicaServesAnyRequest(@TempDir Path folder) throws Exception {
        URI front = URI.create("http://127.0.0.1:" + Programs.freePort());
        try (Remote one = replica();
                Remote two = replica();
                Child nginx = Nginx.start(folder, front, one, two)) {
            Web older = new Web(front, "2025-03-26").handshake();
            Web modern = new Web(front, Client.MODERN);
            for (Web web : List.of(older, modern)) {
                Set<String> served = new HashSet<>();
                for (int i = 0; i < 4; i++) {
                    Web.Reply reply = web.call("usage", "{}");
                    served.add(reply.header("X-Replica"));
                    // Both know the session's revision, which has no structured content.
                    assertThat(reply.next().required("result").has("structuredContent"))
                            .isEqualTo(web == modern);
                }
                assertThat(served).containsExactly(one.base.getAuthority(), two.base.getAuthority());
            }

            Web.Reply first = modern.call("twice", "{}");
            JsonNode asked = first.next();
            (first.header("X-Replica").equals(one.base.getAuthority()) ? one : two).close();
            JsonNode askedAgain = modern.start("tools/call", answering(asked, "first", "still"))
                    .next();

            assertThat(modern.start("tools/call", answering(askedAgain, "second", "here"))
                            .resultText())
                    .isEqualTo("still here");
            assertThat(older.call("echo", "{text:'too'}").resultText()).isEqualTo("too");
        }
    }
}
