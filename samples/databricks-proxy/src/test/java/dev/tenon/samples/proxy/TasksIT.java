package dev.tenon.samples.proxy;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TasksIT extends Deployment {
    @Test
    void tasksAreAnsweredFollowedAcrossABreakAndCancelled() throws Exception {
        try (Client client = connect()) {
            String finishing = startAndAnswer(client);
            client.request(9, "subscriptions/listen", "'notifications':{'taskIds':['" + finishing + "']}");
            assertThat(client.next().params().at("/notifications/taskIds/0").asString())
                    .isEqualTo(finishing);

            door.cutConnections();
            app.released.release();

            Received pushed;
            do {
                pushed = client.next();
                assertThat(pushed.method()).isEqualTo("notifications/tasks");
            } while (pushed.params().path("status").asString().equals("working"));
            assertThat(pushed.params().at("/result/content/0/text").asString()).isEqualTo("Hello, Ada: released");
            client.cancel(9);
        }
        try (Client client = connect()) {
            String unwanted = startAndAnswer(client);
            send(client, "tasks/cancel", unwanted, "");

            app.cancelled.acquire();
            assertThat(send(client, "tasks/get", unwanted, "").path("status").asString())
                    .isEqualTo("cancelled");
            app.released.release();
        }
    }

    /** Returns the id of a task that has had its answer and now waits. */
    private String startAndAnswer(Client client) throws Exception {
        String id = client.call(1, "job").tree().at("/result/taskId").asString();
        await(() -> send(client, "tasks/get", id, "").has("inputRequests"));
        String key = send(client, "tasks/get", id, "")
                .path("inputRequests")
                .propertyNames()
                .iterator()
                .next();
        send(
                client,
                "tasks/update",
                id,
                ",'inputResponses':{'" + key + "':{'action':'accept','content':{'name':'Ada'}}}");
        app.held.acquire();
        return id;
    }

    /** The app refuses each of these methods unless {@code Mcp-Name} has the task's id. */
    private static JsonNode send(Client client, String method, String id, String more) throws Exception {
        client.request(2, method, "'taskId':'" + id + "'" + more);
        Received answer = client.answer(2);
        assertThat(answer.text()).doesNotContain("\"error\"");
        return answer.tree().path("result");
    }
}
