package dev.tenon.tasks;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.Interceptor;
import dev.tenon.testing.TestClient;
import dev.tenon.testing.TestTask;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MemoryTasksTest extends TasksTest {
    @Override
    Tasks store() {
        return Tasks.inMemory();
    }

    @Test
    void aServerNeedsNoSettings() {
        assertThat(as("ada", server()).startTask("insist", Map.of()).await().text())
                .isEqualTo("insisted");
    }

    @Test
    void anInterceptorMakesATaskOnlyOfAToolThatTakesTheContext() {
        Interceptor everyCall = call -> {
            call.context().startTask();
            call.proceed();
        };
        TestClient ada = as("ada", server(registry -> registry.add(Interceptor.class, everyCall)));

        assertThat(ada.startTask("aware", Map.of()).await().text()).isEqualTo("true");
        assertThat(assertThrows(AssertionError.class, () -> ada.startTask("plain", Map.of())))
                .hasMessageThat()
                .contains("did not become a task");
    }

    @Test
    void theTestClientCancelsATaskThatStaysSilent() throws InterruptedException {
        TestTask task = TestClient.builder()
                .timeout(Duration.ofSeconds(1))
                .connect(server())
                .startTask("build", Map.of());

        assertThat(assertThrows(AssertionError.class, task::await))
                .hasMessageThat()
                .contains("was silent for 1000 ms");
        workshop.cancellations.acquire();
    }
}
