package dev.tenon.internal.execution;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.Caller;
import dev.tenon.internal.execution.CallSlots.Decision;
import dev.tenon.internal.execution.CallSlots.Ticket;
import dev.tenon.spi.limits.CallCounts;
import dev.tenon.spi.protocol.Sender;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class CallSlotsTest {
    private static final Sender ALICE = overHttp("alice");
    private static final Sender BOB = overHttp("bob");
    private static final Sender SHARED = new Sender(Caller.ANONYMOUS, Sender.Channel.HTTP, Map.of(), true, false);

    private final CallSlots<Runnable> slots = new CallSlots<>(2, Duration.ZERO);
    private final List<String> started = new ArrayList<>();

    private static Sender overHttp(String id) {
        return new Sender(Caller.of(id), Sender.Channel.HTTP, Map.of(), true, true);
    }

    private Ticket<Runnable> ticket(Sender sender, String name, int bytes) {
        return new Ticket<>(sender, bytes, () -> started.add(name));
    }

    private Ticket<Runnable> admit(Sender sender, Decision expected) throws InterruptedException {
        return admit(ticket(sender, "call", 1), expected);
    }

    private Ticket<Runnable> admit(Ticket<Runnable> ticket, Decision expected) throws InterruptedException {
        assertThat(slots.admit(ticket)).isEqualTo(expected);
        return ticket;
    }

    @Test
    void httpIsRefusedAtTheLimitUntilACallEnds() throws InterruptedException {
        Ticket<Runnable> first = admit(SHARED, Decision.RUN);
        admit(SHARED, Decision.RUN);
        admit(SHARED, Decision.SERVER_FULL);

        assertThat(slots.end(first)).isNull();

        admit(SHARED, Decision.RUN);
        assertThat(slots.counts()).isEqualTo(new CallCounts(2, 0, 0, 0, 1, false));
    }

    @Test
    void aCallWaitsForTheSlotOfOneThatIsBeingAnswered() throws Exception {
        CallSlots<Runnable> one = new CallSlots<>(1, Duration.ofMinutes(1));
        Ticket<Runnable> answered = callBeingAnswered(one);
        FutureTask<Decision> next = waitingCall(one);

        assertThat(one.admit(ticket(SHARED, "one too many", 1))).isEqualTo(Decision.SERVER_FULL);
        assertThat(one.end(answered)).isNull();

        assertThat(next.get()).isEqualTo(Decision.RUN);
    }

    @Test
    void aWaitingCallTakesASlotThatACancellationFrees() throws Exception {
        CallSlots<Runnable> one = new CallSlots<>(1, Duration.ofHours(1));
        Ticket<Runnable> answered = callBeingAnswered(one);
        FutureTask<Decision> next = waitingCall(one);

        assertThat(one.cancel(answered)).isNull();

        assertThat(next.get(1, TimeUnit.MINUTES)).isEqualTo(Decision.RUN);
    }

    private Ticket<Runnable> callBeingAnswered(CallSlots<Runnable> free) throws InterruptedException {
        Ticket<Runnable> call = ticket(SHARED, "answered", 1);
        assertThat(free.admit(call)).isEqualTo(Decision.RUN);
        free.beginAnswer(call);
        return call;
    }

    private FutureTask<Decision> waitingCall(CallSlots<Runnable> full) throws InterruptedException {
        FutureTask<Decision> call = new FutureTask<>(() -> full.admit(ticket(SHARED, "next", 1)));
        Thread client = new Thread(call);
        client.start();
        while (client.isAlive() && client.getState() != Thread.State.TIMED_WAITING) {
            Thread.sleep(1);
        }
        return call;
    }

    @Test
    void anAnswerThatIsNeverReadOnlyDelaysTheRefusal() throws InterruptedException {
        slots.beginAnswer(admit(SHARED, Decision.RUN));
        admit(SHARED, Decision.RUN);

        admit(SHARED, Decision.SERVER_FULL);
    }

    @Test
    void oneCallerCannotTakeEverySlot() throws InterruptedException {
        admit(ALICE, Decision.RUN);
        admit(ALICE, Decision.CALLER_FULL);
        admit(BOB, Decision.RUN);
    }

    @Test
    void stdioQueuesInOrderBehindWorkThatResumes() throws InterruptedException {
        Ticket<Runnable> first = admit(Sender.STDIO, Decision.RUN);
        Ticket<Runnable> second = admit(Sender.STDIO, Decision.RUN);
        admit(ticket(Sender.STDIO, "queued", 1), Decision.QUEUED);
        admit(ticket(Sender.STDIO, "later", 1), Decision.QUEUED);
        assertThat(slots.resume(ticket(Sender.STDIO, "resumed", 1))).isEqualTo(Decision.QUEUED);

        slots.end(first).run();
        slots.end(second).run();

        assertThat(started).containsExactly("resumed", "queued").inOrder();
    }

    @Test
    void aFullQueueRefusesUntilCancellationsMakeRoom() throws InterruptedException {
        admit(Sender.STDIO, Decision.RUN);
        admit(Sender.STDIO, Decision.RUN);
        Ticket<Runnable> large = admit(ticket(Sender.STDIO, "large", CallSlots.MAX_QUEUED_BYTES), Decision.QUEUED);
        admit(Sender.STDIO, Decision.SERVER_FULL);

        slots.cancel(large);

        admit(Sender.STDIO, Decision.QUEUED);
    }

    @Test
    void anAbandonedCallGivesItsSlotToTheNext() throws InterruptedException {
        Ticket<Runnable> hung = admit(Sender.STDIO, Decision.RUN);
        admit(Sender.STDIO, Decision.RUN);
        admit(Sender.STDIO, Decision.QUEUED);

        slots.cancel(hung).run();

        assertThat(slots.counts()).isEqualTo(new CallCounts(2, 0, 0, 1, 0, false));
        assertThat(slots.end(hung)).isNull();
        assertThat(slots.counts().abandoned()).isEqualTo(0);
    }

    @Test
    void theServerIsStuckOnlyWhileAbandonedCallsHoldEverySlot() throws InterruptedException {
        Ticket<Runnable> last = null;
        for (int i = 0; i < 4; i++) {
            assertThat(slots.counts().stuck()).isFalse();
            last = admit(SHARED, Decision.RUN);
            slots.cancel(last);
        }
        assertThat(slots.counts()).isEqualTo(new CallCounts(0, 0, 0, 4, 0, true));

        slots.end(last);

        assertThat(slots.counts().stuck()).isFalse();
    }

    @Test
    void roomAmongTheAbandonedFreesASlot() throws InterruptedException {
        Ticket<Runnable> first = admit(SHARED, Decision.RUN);
        slots.cancel(first);
        for (int i = 0; i < 3; i++) {
            slots.cancel(admit(SHARED, Decision.RUN));
        }
        admit(SHARED, Decision.SERVER_FULL);

        slots.end(first);

        admit(SHARED, Decision.RUN);
    }

    @Test
    void oneCallersAbandonedCallsLeaveRoomForAnother() throws InterruptedException {
        slots.cancel(admit(ALICE, Decision.RUN));
        slots.cancel(admit(ALICE, Decision.RUN));

        admit(ALICE, Decision.CALLER_FULL);
        admit(BOB, Decision.RUN);
    }

    @Test
    void callsThatWaitAreBoundedByCallerToo() throws InterruptedException {
        Runnable lastWait = null;
        for (int i = 0; i < CallCounts.MAX_WAITING / 2; i++) {
            lastWait = slots.beginWait(ALICE);
        }
        admit(ALICE, Decision.CALLER_FULL);

        lastWait.run();

        admit(ALICE, Decision.RUN);
    }
}
