package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Two replicas behind nginx, round robin. It is skipped without nginx, which {@code .ci/run} installs. */
class ReplicasTest {
    private static final String CONFIGURATION = """
            daemon off;
            master_process off;
            pid nginx.pid;
            events {}
            http {
              access_log off;
              client_body_temp_path body;
              proxy_temp_path proxy;
              fastcgi_temp_path fastcgi;
              uwsgi_temp_path uwsgi;
              scgi_temp_path scgi;
              upstream replicas { server %s; server %s; }
              server {
                listen %s;
                location / {
                  proxy_pass http://replicas;
                  proxy_http_version 1.1;
                  proxy_set_header Host $http_host;
                  add_header X-Replica $upstream_addr always;
                }
              }
            }
            """;

    private static Remote replica() throws Exception {
        return Remote.streamable(Launch.desk().env("MCP_STATE_KEY", "0123456789abcdef0123456789abcdef"));
    }

    private static Child nginx(Path folder, URI front, Remote one, Remote two) throws Exception {
        Optional<Path> program = Stream.of(
                        (System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator))
                .map(directory -> Path.of(directory, "nginx"))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(program.isPresent(), "nginx is not installed");
        Path file = Files.writeString(
                folder.resolve("nginx.conf"),
                CONFIGURATION.formatted(one.base.getAuthority(), two.base.getAuthority(), front.getAuthority()));
        Child nginx = new Child(new ProcessBuilder(
                        program.get().toString(),
                        "-p",
                        folder.toString(),
                        "-c",
                        file.toString(),
                        "-e",
                        "stderr",
                        "-g",
                        "error_log stderr notice;")
                .start());
        nginx.awaitErr("event method");
        return nginx;
    }

    private static String answering(JsonNode asked, String key, String word) {
        return "{name:'twice',requestState:" + asked.at("/result/requestState") + ",inputResponses:{" + key
                + ":{action:'accept',content:{word:'" + word + "'}}}}";
    }

    @Test
    @SuppressWarnings("try") // A replica is killed inside the block.
    void anyReplicaServesAnyRequest(@TempDir Path folder) throws Exception {
        URI front;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            front = URI.create("http://127.0.0.1:" + free.getLocalPort());
        }
        try (Remote one = replica();
                Remote two = replica();
                Child nginx = nginx(folder, front, one, two)) {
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
