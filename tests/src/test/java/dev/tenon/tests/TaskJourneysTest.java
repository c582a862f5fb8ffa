package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.tests.fixtures.Builds;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Tasks through real processes: replicas on PostgreSQL, push, and the command line. */
@Tag("slow")
class TaskJourneysTest {
    private static final String CAPABILITIES = "{elicitation:{},extensions:{'io.modelcontextprotocol/tasks':{}}}";
    private static final String ANSWER =
            "inputResponses:{where:{action:'accept',content:{target:'STAGING',replicas:2,announce:true}}}";
    private static final String RELEASED = "Release[target=STAGING, replicas=2, announce=true, note=Optional.empty]";

    private static Remote replica(Postgres database) throws Exception {
        return Remote.streamable(Launch.of(Builds.class).jvm("-Ddatabase=" + database.url()));
    }

    private static Web client(URI base) {
        Web web = new Web(base, Client.MODERN);
        web.capabilities = CAPABILITIES;
        return web;
    }

    private static String idOf(Web.Reply handle) throws IOException {
        return handle.next().required("result").required("taskId").asString();
    }

    private static JsonNode await(Web web, String id, String status) throws Exception {
        while (true) {
            JsonNode task =
                    web.start("tasks/get", "{taskId:'" + id + "'}").next().required("result");
            if (!task.path("status").asString().equals("working")) {
                assertThat(task.path("status").asString()).isEqualTo(status);
                return task;
            }
            Thread.sleep(50);
        }
    }

    /** Sends a request through the proxy until this replica is the one that takes it. */
    private static JsonNode through(Remote replica, Web front, String method, String params) throws Exception {
        while (front.start("tools/list", "{}").header("X-Replica").equals(replica.base.getAuthority())) {
            // The next request goes to the other one.
        }
        Web.Reply reply = front.start(method, params);
        assertThat(reply.header("X-Replica")).isEqualTo(replica.base.getAuthority());
        return reply.next().required("result");
    }

    @Test
    @SuppressWarnings("try") // Replicas are killed inside the block.
    void replicasShareTasksAndACrashLosesNone(@TempDir Path data, @TempDir Path proxy) throws Exception {
        try (Postgres database = Postgres.start(data)) {
            String finished;
            String cutOff;
            URI address = URI.create("http://127.0.0.1:" + Programs.freePort());
            try (Remote one = replica(database);
                    Remote two = replica(database);
                    Child nginx = Nginx.start(proxy, address, one, two)) {
                Web front = client(address);
                finished = through(one, front, "tools/call", "{name:'release'}")
                        .path("taskId")
                        .asString();
                assertThat(await(client(two.base), finished, "input_required")
                                .at("/inputRequests/where/params/message")
                                .asString())
                        .isEqualTo("Where to?");
                database.cutConnections();
                through(two, front, "tasks/update", "{taskId:'" + finished + "'," + ANSWER + "}");
                await(front, finished, "completed");
                assertThat(Client.text(through(two, front, "tasks/get", "{taskId:'" + finished + "'}")
                                .path("result")))
                        .isEqualTo(RELEASED);

                String cancelled = idOf(client(one.base).call("hang", "{name:'first'}"));
                one.child.awaitErr("hanging first");
                through(two, front, "tasks/cancel", "{taskId:'" + cancelled + "'}");
                one.child.awaitErr("cancelled first");

                cutOff = idOf(client(one.base).call("hang", "{name:'second'}"));
                one.child.awaitErr("hanging second");
                try (Web.Reply pushed = client(two.base)
                        .start("subscriptions/listen", "{notifications:{taskIds:['" + cutOff + "']}}")) {
                    assertThat(pushed.next()
                                    .at("/params/notifications/taskIds/0")
                                    .asString())
                            .isEqualTo(cutOff);
                    assertThat(pushed.next().at("/params/status").asString()).isEqualTo("working");
                    one.close();
                    assertThat(pushed.next().at("/params/status").asString()).isEqualTo("failed");
                }
                assertThat(await(front, cutOff, "failed").at("/error/message").asString())
                        .contains("It may have acted");
                assertThat(two.child.err()).doesNotContain("hanging");
            }
            try (Remote one = replica(database);
                    Remote two = replica(database)) {
                for (Remote restarted : List.of(one, two)) {
                    assertThat(Client.text(await(client(restarted.base), finished, "completed")
                                    .path("result")))
                            .isEqualTo(RELEASED);
                    await(client(restarted.base), cutOff, "failed");
                    assertThat(restarted.child.err()).doesNotContain("hanging");
                }
            }
        }
    }

    @Test
    void aSubscriberHearsOfEachStateWithoutPolling() throws Exception {
        try (Remote server = Remote.streamable(Launch.of(Builds.class))) {
            Web web = client(server.base);
            String id = idOf(web.call("release", "{}"));
            String wish = "{notifications:{taskIds:['" + id + "','unknown']}}";
            assertThat(new Web(server.base, Client.MODERN)
                            .start("subscriptions/listen", wish)
                            .next()
                            .at("/error/code")
                            .asInt())
                    .isEqualTo(-32021);

            try (Web.Reply stream = web.start("subscriptions/listen", wish)) {
                assertThat(stream.next().at("/params/notifications/taskIds"))
                        .containsExactly(Client.json("'" + id + "'"));
                assertThat(nextPushed(stream).at("/inputRequests/where/method").asString())
                        .isEqualTo("elicitation/create");
                web.start("tasks/update", "{taskId:'" + id + "'," + ANSWER + "}")
                        .next()
                        .required("result");

                JsonNode last = nextPushed(stream);
                assertThat(Client.text(last.path("result"))).isEqualTo(RELEASED);
                assertThat(last.path("_meta")
                                .path("io.modelcontextprotocol/subscriptionId")
                                .asInt())
                        .isEqualTo(1);
                assertThat(last.path("result"))
                        .isEqualTo(await(web, id, "completed").path("result"));
            }
        }
    }

    private static JsonNode nextPushed(Web.Reply stream) throws IOException {
        JsonNode message = stream.next();
        assertThat(message.path("method").asString()).isEqualTo("notifications/tasks");
        return message.at("/params/status").asString().equals("working") ? nextPushed(stream) : message.path("params");
    }

    @Test
    void onATerminalTheCallCommandAsksAndDrawsABar() throws Exception {
        String command = Launch.of(Builds.class).command("call", "release").stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        try (Child terminal =
                new Child(new ProcessBuilder(Programs.find("script"), "-qec", command, "/dev/null").start())) {
            terminal.write("STAGING\nmany\ny\n\nSTAGING\n2\ny\n\n".getBytes(UTF_8));
            Child.Outcome outcome = terminal.outcome();

            assertThat(outcome.out()).contains("target (one of STAGING, PRODUCTION):");
            assertThat(outcome.out()).contains("The last answer did not fit");
            assertThat(outcome.out()).contains("[########################] 100% Copied");
            assertThat(outcome.out()).contains(RELEASED);
            assertThat(outcome.exitCode()).isEqualTo(0);
        }
    }

    @Test
    void withoutATerminalTheCallCommandCannotAsk() throws Exception {
        Child.Outcome outcome = Launch.of(Builds.class).run("call", "release");

        assertThat(outcome.err()).contains("the client does not offer elicitation");
        assertThat(outcome.exitCode()).isEqualTo(1);
    }

    @Test
    void aServerWithoutTasksLoadsNothingOfTheModule() throws Exception {
        try (Client client =
                new Client(Launch.showcase().jvm("-Xlog:class+load:stderr").start(), Client.MODERN, CAPABILITIES)) {
            assertThat(client.error("tasks/get", "{taskId:'a'}").path("code").asInt())
                    .isEqualTo(-32601);
            client.child.awaitErr("dev.tenon.internal.sdk.SdkAdapter");
            assertThat(client.child.err()).doesNotContain("dev.tenon.tasks");
        }
    }
}
