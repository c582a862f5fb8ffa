package dev.tenon.http.internal.endpoint;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.Caller;
import dev.tenon.http.fixture.FakeResponse;
import dev.tenon.http.internal.wire.ResponseChannel;
import dev.tenon.spi.protocol.ClientCapability;
import dev.tenon.spi.protocol.ProtocolException;
import java.util.Collections;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostRepliesTest {
    private static final byte[] PROGRESS = "progress".getBytes(UTF_8);
    private static final byte[] ANSWER = "answer".getBytes(UTF_8);
    private static final String PROGRESS_EVENT = "event: message\ndata: progress\n\n";
    private static final String ANSWER_EVENT = "event: message\ndata: answer\n\n";

    private final FakeResponse response = new FakeResponse();
    private final ResponseChannel channel = new ResponseChannel(response.servlet(), true, System::nanoTime);
    private final BlockingQueue<Runnable> releases = new LinkedBlockingQueue<>();
    private final PostReplies holding = replies(true, releases::add);

    /** Only an error for missing scopes needs the authorization. */
    private PostReplies replies(boolean stateless, Executor holding) {
        return new PostReplies(channel, null, Caller.ANONYMOUS, stateless, holding);
    }

    @ParameterizedTest
    @CsvSource({
        "-32700, 400",
        "-32600, 400",
        "-32601, 404",
        "-32602, 400",
        "-32020, 400",
        "-32021, 400",
        "-32022, 400",
        "-32603, 200"
    })
    void withoutAHandshakeTheErrorDecidesTheStatus(int code, int status) {
        replies(true, null).fail(new ProtocolException(code, "No"), ANSWER);

        assertThat(response.status()).isEqualTo(status);
        assertThat(response.body()).isEqualTo("answer");
    }

    @ParameterizedTest
    @CsvSource({"-32700, 400", "-32600, 400", "-32601, 200", "-32602, 200", "-32002, 200", "-32603, 200"})
    void afterAHandshakeOnlyAMalformedMessageChangesTheStatus(int code, int status) {
        replies(false, null).fail(new ProtocolException(code, "No"), ANSWER);

        assertThat(response.status()).isEqualTo(status);
        assertThat(response.body()).isEqualTo("answer");
    }

    @Test
    void messageWithoutAnAnswerIsAccepted() {
        holding.finish(null);

        assertThat(response.status()).isEqualTo(202);
    }

    @Test
    void withoutAnExecutorNothingIsHeld() {
        replies(false, null).send(PROGRESS);

        assertThat(response.flushed()).isEqualTo(PROGRESS_EVENT);
    }

    @Test
    void heldMessagesPrecedeTheAnswer() {
        holding.send(PROGRESS);
        holding.finish(ANSWER);

        assertThat(response.body()).isEqualTo(PROGRESS_EVENT + ANSWER_EVENT);
    }

    @Test
    void questionIsSentAtOnceAfterWhatWasHeld() {
        holding.send(PROGRESS);
        holding.ask("question".getBytes(UTF_8));

        assertThat(response.flushed()).isEqualTo(PROGRESS_EVENT + "event: message\ndata: question\n\n");
    }

    @Test
    void heldMessagesGiveWayToAnErrorStatus() {
        holding.send(PROGRESS);
        holding.fail(ClientCapability.ELICITATION.missing(), ANSWER);

        assertThat(response.status()).isEqualTo(400);
        assertThat(response.body()).isEqualTo("answer");
    }

    @Test
    @Timeout(30)
    void holdEndsByItselfAndForGood() throws InterruptedException {
        holding.send(PROGRESS);
        releases.take().run();
        assertThat(response.flushed()).isEqualTo(PROGRESS_EVENT);

        holding.send(PROGRESS);

        assertThat(response.flushed()).isEqualTo(PROGRESS_EVENT.repeat(2));
    }

    @Test
    void atMost64MessagesAreHeld() {
        Collections.nCopies(64, PROGRESS).forEach(holding::send);
        assertThat(response.body()).isEmpty();

        holding.send(PROGRESS);

        assertThat(response.flushed()).isEqualTo(PROGRESS_EVENT.repeat(65));
    }
}
