package dev.tenon.tasks;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.Caller;
import dev.tenon.Extension;
import dev.tenon.Interceptor;
import dev.tenon.Outcome;
import dev.tenon.Server;
import dev.tenon.ServerSettings;
import dev.tenon.testing.Reply;
import dev.tenon.testing.Revision;
import dev.tenon.testing.TestClient;
import dev.tenon.testing.TestTask;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What holds in every store. */
@Timeout(60)
abstract class TasksTest {
    final Workshop workshop = new Workshop();
    private final List<Server> servers = new ArrayList<>();

    abstract Tasks store();

    @AfterEach
    void stopServers() {
        workshop.gate.release(100);
        servers.forEach(Server::close);
    }

    Server server(Extension... extensions) {
        return server(ServerSettings.DEFAULTS, extensions);
    }

    Server server(ServerSettings settings, Extension... extensions) {
        WorkshopMcp.Builder builder = WorkshopMcp.builder().workshop(workshop).settings(settings);
        Stream.of(extensions).forEach(builder::with);
        servers.add(builder.build());
        return servers.get(servers.size() - 1);
    }

    static TestClient as(String name, Server server, String... scopes) {
        return TestClient.builder()
                .caller(Caller.of(name).withScopes(List.of(scopes)))
                .connect(server);
    }

    static Reply get(TestClient client, String id) {
        return client.request("tasks/get", Map.of("taskId", id));
    }

    static void until(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(10);
        }
    }

    @Test
    void aTaskKeepsItsCallerAndInterceptorsAndShowsProgress() throws InterruptedException {
        BlockingQueue<Outcome.Status> seen = new LinkedBlockingQueue<>();
        Server server = server(
                store(),
                registry -> registry.add(
                        Interceptor.class, call -> seen.add(call.proceed().status())));
        TestTask task = as("ada", server).startTask("build", Map.of());

        until(() -> task.statusMessage().equals("Sawing"));
        assertThat(task.status()).isEqualTo("working");
        assertThat(seen).isEmpty();

        workshop.gate.release();
        Reply reply = task.await();
        assertThat(reply.text()).isEqualTo("built by ada in a task");
        assertThat(reply.progress()).contains(new Reply.Progress(4, 4, ""));
        assertThat(seen).containsExactly(Outcome.Status.OK);
        assertThat(workshop.cancellations.availablePermits()).isEqualTo(0);
    }

    @Test
    void aClientThatHasNotOptedInWaitsInLine() {
        workshop.gate.release(2);
        for (TestClient.Builder client : List.of(
                TestClient.builder().withoutTasks(), TestClient.builder().revision(Revision.V2025_11_25))) {
            TestClient connected = client.connect(server(store()));
            Reply reply = connected.call("build");
            assertThat(reply.text()).isEqualTo("built by local in line");
            assertThat(reply.progress())
                    .containsExactly(new Reply.Progress(1, 4, "Sawing"), new Reply.Progress(4, 4, ""));
            assertThat(connected.call("insist").error())
                    .contains("does not offer the extension io.modelcontextprotocol/tasks");
        }
    }

    @Test
    void anothersTaskIsUnknown() {
        Server server = server(store());
        TestTask task = as("ada", server).startTask("build", Map.of());
        TestClient bob = as("bob", server);
        String unknown = get(bob, "0".repeat(48)).toString();

        assertThat(unknown).contains("-32602");
        assertThat(get(bob, "\0' OR 1=1").toString()).isEqualTo(unknown);
        for (String method : List.of("tasks/get", "tasks/update", "tasks/cancel")) {
            assertThat(bob.request(method, Map.of("taskId", task.id(), "inputResponses", Map.of()))
                            .toString())
                    .isEqualTo(unknown);
        }
        assertThat(task.status()).isEqualTo("working");
    }

    @Test
    void theResultNeedsTheToolsScopes() {
        Server server = server(store());
        TestTask task = as("ada", server, "safe").startTask("open_safe", Map.of());

        assertThat(task.await().text()).isEqualTo("gold");
        assertThat(get(as("ada", server), task.id()).error()).isEqualTo("This task needs the scopes safe");
        assertThat(as("ada", server).call("open_safe").error()).startsWith("open_safe needs the scopes safe");
    }

    @Test
    void cancellingStopsTheWorkAndIsFinal() throws InterruptedException {
        TestTask task = as("ada", server(store())).startTask("build", Map.of());
        workshop.begun.acquire();

        task.cancel();
        workshop.cancellations.acquire();
        assertThat(task.status()).isEqualTo("cancelled");
        assertThat(task.await().error()).contains("It may have acted");
    }

    @Test
    void aTaskThatHoldsTheLastSlotCanBePolledAndCancelled() throws InterruptedException {
        TestTask task = as("ada", server(ServerSettings.DEFAULTS.withMaxCalls(1), store()))
                .startTask("build", Map.of());
        workshop.begun.acquire();

        assertThat(task.status()).isEqualTo("working");
        task.cancel();
        workshop.cancellations.acquire();
    }

    @Test
    void anAnswerPastTheLimitIsRefusedAndItsQuestionStaysOpen() throws InterruptedException {
        TestClient ada =
                as("ada", server(store().withLimitPerCaller(10, 20_000))).willAccept(new Workshop.Word("one"));
        TestTask task = ada.startTask("interview", Map.of());
        until(() -> task.status().equals("input_required"));
        Map<String, ?> answer = Map.of("action", "accept", "content", Map.of("word", "x".repeat(20_000)));

        assertThat(ada.request("tasks/update", Map.of("taskId", task.id(), "inputResponses", Map.of("in", answer)))
                        .error())
                .startsWith("There is no room to keep this answer");
        ada.willAccept(new Workshop.Word("two")).willAccept(new Workshop.Word("three"));
        assertThat(task.await().text()).isEqualTo("one two three");
    }

    @Test
    void cancellingAFinishedTaskKeepsItsResult() {
        TestTask task = as("ada", server(store())).startTask("later", Map.of());
        assertThat(task.await().text()).isEqualTo("later");

        task.cancel();
        assertThat(task.await().text()).isEqualTo("later");
    }

    @Test
    void theDeadlineHolds() {
        assertThat(as("ada", server(store()))
                        .startTask("dawdle", Map.of())
                        .await()
                        .error())
                .startsWith("The call did not finish within 1 s");
    }

    @Test
    void failuresAreMaskedAsInLine() {
        String error =
                as("ada", server(store())).startTask("crash", Map.of()).await().error();
        assertThat(error).contains("(reference ");
        assertThat(error).doesNotContain("secret");
    }

    @Test
    void asksBeforeAndAfterItBeginsAndNeverUsesAKeyTwice() throws InterruptedException {
        TestClient client = as("ada", server(store())).willAccept(new Workshop.Word("one"));
        TestTask task = client.startTask("interview", Map.of());
        until(() -> task.status().equals("input_required"));
        Map<String, ?> answer = Map.of(
                "taskId",
                task.id(),
                "inputResponses",
                Map.of("in", Map.of("action", "accept", "content", Map.of("word", "two"))));

        client.request("tasks/update", answer).result();
        until(() -> get(client, task.id()).result().at("/inputRequests/in-2").isObject());
        // A repeated answer must not pass for one to the next question.
        client.request("tasks/update", answer).result();
        assertThat(task.status()).isEqualTo("input_required");

        client.willAccept(new Workshop.Word("three"));
        assertThat(task.await().text()).isEqualTo("one two three");
    }

    @Test
    void onlyTasksThatWereFetchedMakeRoom() throws InterruptedException {
        Server server = server(store().withLimitPerCaller(2, 1 << 20));
        TestClient ada = as("ada", server);
        TestTask fetched = ada.startTask("later", Map.of());
        assertThat(fetched.await().text()).isEqualTo("later");
        TestTask unread = ada.startTask("repeat", Map.of("text", "kept", "times", 1));
        TestTask running = ada.startTask("build", Map.of());
        workshop.begun.acquire();

        assertThat(get(ada, fetched.id()).error()).startsWith("Unknown task");
        assertThat(ada.call("build").error()).startsWith("This caller has as many tasks as it may (2 tasks");
        assertThat(workshop.runs.get()).isEqualTo(1);
        assertThat(as("bob", server).call("later").text()).isEqualTo("later");
        assertThat(unread.await().text()).isEqualTo("kept");
        assertThat(running.status()).isEqualTo("working");
    }

    @Test
    void aResultPastTheLimitFailsItsTaskAndCostsNoOther() {
        TestClient ada = as("ada", server(store().withLimitPerCaller(10, 100_000)));
        TestTask small = ada.startTask("repeat", Map.of("text", "\0é😀", "times", 1000));
        assertThat(small.await().text()).isEqualTo("\0é😀".repeat(1000));

        assertThat(ada.call("repeat", Map.of("text", "x", "times", 200_000)).error())
                .contains("no room to keep its result");
        assertThat(small.status()).isEqualTo("completed");
    }

    @Test
    void atTheEndOfItsLifetimeATaskIsStoppedAndForgotten() throws InterruptedException {
        TestClient ada =
                as("ada", server(store().withLifetime(Duration.ofSeconds(1)).withLimitPerCaller(1, 1 << 20)));
        TestTask task = ada.startTask("build", Map.of());

        workshop.cancellations.acquire();
        assertThat(get(ada, task.id()).error()).startsWith("Unknown task");
        assertThat(ada.call("later").text()).isEqualTo("later");
    }
}
