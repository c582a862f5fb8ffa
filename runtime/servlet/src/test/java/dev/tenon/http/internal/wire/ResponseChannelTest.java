package dev.tenon.http.internal.wire;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.http.fixture.FakeRequest;
import dev.tenon.http.fixture.FakeResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ResponseChannelTest {
    private static final byte[] DATA = "{}".getBytes(UTF_8);
    private static final String EVENT = "event: message\ndata: {}\n\n";

    private final FakeRequest request = new FakeRequest();
    private final FakeResponse response = new FakeResponse();
    private final List<String> heard = new ArrayList<>();
    private final ResponseChannel channel = new ResponseChannel(response.servlet(), true, System::nanoTime);
    private final ResponseChannel jsonOnly = new ResponseChannel(response.servlet(), false, System::nanoTime);

    @BeforeEach
    void listen() {
        channel.onHangUp(() -> heard.add("hung up"));
        channel.onEnd(() -> heard.add("ended"));
    }

    @Test
    void answerAloneIsPlainJson() {
        channel.answer(400, Map.of("A", "b"), DATA);

        assertThat(response.status()).isEqualTo(400);
        assertThat(response.headers())
                .containsExactly("A", "b", "Content-Type", "application/json", "Content-Length", "2");
        assertThat(response.body()).isEqualTo("{}");
    }

    @Test
    void eventStartsAStreamThatProxiesDoNotBuffer() {
        channel.event("message", DATA);

        assertThat(response.flushed()).isEqualTo(EVENT);
        assertThat(response.headers())
                .containsExactly(
                        "Content-Type",
                        "text/event-stream",
                        "Cache-Control",
                        "no-cache, no-transform",
                        "X-Accel-Buffering",
                        "no");
    }

    @Test
    void answerOnAStreamIsAnEventWithoutItsStatus() {
        channel.event("message", DATA);
        channel.answer(400, Map.of(), DATA);

        assertThat(response.status()).isEqualTo(200);
        assertThat(response.flushed()).isEqualTo(EVENT + EVENT);
    }

    @Test
    void clientThatTakesOnlyJsonGetsNoEvents() {
        jsonOnly.event("message", DATA);
        jsonOnly.answer(200, Map.of(), DATA);

        assertThat(response.body()).isEqualTo("{}");
    }

    @Test
    void heartbeatAheadOfJsonIsASpace() {
        jsonOnly.heartbeat();
        jsonOnly.answer(200, Map.of(), DATA);

        assertThat(response.flushed()).isEqualTo(" {}");
        assertThat(response.headers()).containsEntry("Content-Type", "application/json");
    }

    @Test
    void nothingHappensAfterTheAnswer() {
        channel.answer(200, Map.of(), DATA);
        channel.event("message", DATA);
        channel.answer(500, Map.of(), DATA);
        channel.hangUp();

        assertThat(response.body()).isEqualTo("{}");
        assertThat(heard).containsExactly("ended");
    }

    @Test
    void failedWriteCountsAsHangingUp() {
        response.disconnect();
        channel.heartbeat();

        assertThat(heard).containsExactly("hung up", "ended").inOrder();
    }

    @Test
    void interruptNeitherBreaksTheStreamNorIsLost() {
        Thread.currentThread().interrupt();
        channel.event("message", DATA);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(response.flushed()).isEqualTo(EVENT);
    }

    @Test
    void endedResponseNeedsNoAsyncContext() {
        channel.end();
        channel.detach(request.servlet());

        assertThat(request.asyncCalls()).isEmpty();
    }

    @Test
    void detachedResponseStaysOpenUntilItEnds() {
        channel.detach(request.servlet());
        channel.event("message", DATA);
        assertThat(request.asyncCalls()).containsExactly("start", "timeout 0");

        channel.end();

        assertThat(request.asyncCalls()).contains("complete");
    }

    @Test
    void containersErrorCountsAsHangingUp() throws IOException {
        channel.detach(request.servlet());
        request.failAsync();

        assertThat(heard).containsExactly("hung up", "ended");
    }

    @Test
    void detachingWithoutAsyncSupportHangsUpAndSaysWhy() {
        request.asyncSupported(false);

        assertThat(assertThrows(IllegalStateException.class, () -> channel.detach(request.servlet())))
                .hasMessageThat()
                .contains("async support");
        assertThat(heard).contains("hung up");
    }

    @Test
    void cutOffStreamJustEnds() {
        channel.event("message", DATA);
        channel.cutOff();

        assertThat(response.body()).isEqualTo(EVENT);
        assertThat(heard).containsExactly("ended");
    }
}
