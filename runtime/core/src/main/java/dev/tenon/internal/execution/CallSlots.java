package dev.tenon.internal.execution;

import dev.tenon.spi.limits.CallCounts;
import dev.tenon.spi.limits.CallerQuota;
import dev.tenon.spi.protocol.Sender;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Decides which calls may have a thread. It starts no thread itself.
 *
 * @param <W> the work that a ticket stands for
 */
final class CallSlots<W> {
    static final int MAX_QUEUED_BYTES = 32 << 20;

    /** About what the objects of a parsed request take, however short its text. */
    private static final int MIN_CALL_BYTES = 1024;

    /** What becomes of a new call. */
    enum Decision {
        RUN,
        QUEUED,
        SERVER_FULL,
        CALLER_FULL
    }

    private enum State {
        NEW,
        QUEUED,
        RUNNING,
        ABANDONED,
        ABANDONED_IN_ITS_SLOT,
        ENDED
    }

    /** One piece of work that needs a thread. */
    static final class Ticket<W> {
        private final Sender sender;
        private final int bytes;
        private final W work;
        private State state = State.NEW;
        private boolean isAnswering;

        Ticket(Sender sender, int messageBytes, W work) {
            this.sender = sender;
            this.bytes = Math.max(messageBytes, MIN_CALL_BYTES);
            this.work = work;
        }
    }

    private final CallerQuota running;
    private final CallerQuota abandoned;
    private final CallerQuota waiting = new CallerQuota(CallCounts.MAX_WAITING);
    private final Set<Ticket<W>> queue = new LinkedHashSet<>();
    private final Set<Ticket<W>> abandonedInSlots = new LinkedHashSet<>();
    private final Deque<Ticket<W>> resuming = new ArrayDeque<>();
    private final Duration queueWait;
    private long queuedBytes;
    private boolean overflowing;
    private long refused;
    private int answering;
    private int waitingForSlot;

    /** A new call is held up for at most {@code queueWait}, by a full queue or by a slot that is about to be free. */
    CallSlots(int maxCalls, Duration queueWait) {
        this.running = new CallerQuota(maxCalls);
        this.abandoned = new CallerQuota(maxCalls);
        this.queueWait = queueWait;
    }

    /** Admits a new call. An HTTP client is refused when there is no slot, and can try another replica; any other queues. */
    synchronized Decision admit(Ticket<W> ticket) throws InterruptedException {
        Sender sender = ticket.sender;
        boolean queues = sender.channel() != Sender.Channel.HTTP;
        CallerQuota.Verdict verdict = waiting.check(sender.identity(), 1, sender.rationed());
        if (isStuck() || (queues && !awaitRoomInQueue())) {
            verdict = CallerQuota.Verdict.SERVER_FULL;
        } else if (verdict == CallerQuota.Verdict.GRANTED) {
            if (!queues) {
                awaitSlotOfAnsweredCall(sender);
            }
            verdict = running.tryTake(sender.identity(), 1, sender.rationed());
            if (verdict == CallerQuota.Verdict.GRANTED) {
                ticket.state = State.RUNNING;
                return Decision.RUN;
            }
            if (queues) {
                ticket.state = State.QUEUED;
                queue.add(ticket);
                queuedBytes += ticket.bytes;
                return Decision.QUEUED;
            }
        }
        refused++;
        return verdict == CallerQuota.Verdict.CALLER_FULL ? Decision.CALLER_FULL : Decision.SERVER_FULL;
    }

    /**
     * A client can have its answer, and send the next call, before the thread that sent the answer has freed its slot. So
     * for each call that is being answered, one new call may wait.
     */
    private void awaitSlotOfAnsweredCall(Sender sender) throws InterruptedException {
        long deadline = System.nanoTime() + queueWait.toNanos();
        waitingForSlot++;
        try {
            while (waitingForSlot <= answering
                    && running.check(sender.identity(), 1, sender.rationed()) != CallerQuota.Verdict.GRANTED
                    && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } finally {
            waitingForSlot--;
        }
    }

    /** Notes that the work has returned, and keeps its slot only to send the answer. */
    synchronized void beginAnswer(Ticket<W> ticket) {
        ticket.isAnswering = true;
        answering++;
    }

    /** Once the wait has been in vain, calls are refused at once, so that the cancellations behind them are still read. */
    private boolean awaitRoomInQueue() throws InterruptedException {
        overflowing &= queuedBytes > MAX_QUEUED_BYTES / 2;
        long deadline = System.nanoTime() + queueWait.toNanos();
        while (queuedBytes >= MAX_QUEUED_BYTES && !overflowing) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            overflowing = queuedBytes >= MAX_QUEUED_BYTES && deadline - System.nanoTime() <= 0;
        }
        return queuedBytes < MAX_QUEUED_BYTES;
    }

    /** Admits more work for a call that was admitted before. It is never refused, and goes ahead of new calls. */
    synchronized Decision resume(Ticket<W> ticket) {
        if (running.tryTake(ticket.sender.identity(), 1, false) == CallerQuota.Verdict.GRANTED) {
            ticket.state = State.RUNNING;
            return Decision.RUN;
        }
        ticket.state = State.QUEUED;
        resuming.add(ticket);
        return Decision.QUEUED;
    }

    /**
     * Notes that nobody wants the work any more. A new call leaves the queue. One that runs gives up its slot, if there
     * is room among the abandoned.
     *
     * @return the work that gets the slot
     */
    synchronized @Nullable W cancel(Ticket<W> ticket) {
        if (queue.remove(ticket)) {
            ticket.state = State.ENDED;
            leaveQueue(ticket);
        } else if (ticket.state == State.RUNNING) {
            if (tryMoveToAbandoned(ticket)) {
                notifyAll();
                return passOnSlot(ticket);
            }
            ticket.state = State.ABANDONED_IN_ITS_SLOT;
            abandonedInSlots.add(ticket);
        }
        return null;
    }

    private boolean tryMoveToAbandoned(Ticket<W> ticket) {
        if (abandoned.tryTake(ticket.sender.identity(), 1, ticket.sender.rationed()) != CallerQuota.Verdict.GRANTED) {
            return false;
        }
        ticket.state = State.ABANDONED;
        abandonedInSlots.remove(ticket);
        return true;
    }

    /** Notes that the work has left its thread, and returns the work that gets its slot. */
    synchronized @Nullable W end(Ticket<W> ticket) {
        State last = ticket.state;
        ticket.state = State.ENDED;
        if (ticket.isAnswering) {
            answering--;
        }
        notifyAll();
        if (last == State.ABANDONED) {
            abandoned.giveBack(ticket.sender.identity(), 1);
            for (Ticket<W> inItsSlot : abandonedInSlots) {
                if (tryMoveToAbandoned(inItsSlot)) {
                    return passOnSlot(inItsSlot);
                }
            }
            return null;
        }
        abandonedInSlots.remove(ticket);
        return passOnSlot(ticket);
    }

    private @Nullable W passOnSlot(Ticket<W> from) {
        running.giveBack(from.sender.identity(), 1);
        Ticket<W> next = resuming.poll();
        if (next == null && !queue.isEmpty()) {
            next = queue.iterator().next();
            queue.remove(next);
            leaveQueue(next);
        }
        if (next == null) {
            return null;
        }
        running.take(next.sender.identity(), 1);
        next.state = State.RUNNING;
        return next.work;
    }

    private void leaveQueue(Ticket<W> ticket) {
        queuedBytes -= ticket.bytes;
        notifyAll();
    }

    /** Empties the queue if abandoned calls hold every slot, and returns the work that is to be refused. */
    synchronized List<W> dropQueueIfStuck() {
        List<Ticket<W>> dropped = isStuck() ? List.copyOf(queue) : List.of();
        dropped.forEach(this::cancel);
        refused += dropped.size();
        return dropped.stream().map(ticket -> ticket.work).toList();
    }

    private boolean isStuck() {
        return abandonedInSlots.size() >= running.capacity();
    }

    /** Counts a call as waiting on no thread, until the returned action is run. */
    Runnable beginWait(Sender sender) {
        waiting.take(sender.identity(), 1);
        return () -> waiting.giveBack(sender.identity(), 1);
    }

    /** Waits until no work is on a thread. */
    synchronized void awaitIdle(Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (running.taken() + abandoned.taken() > 0 && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }

    synchronized CallCounts counts() {
        return new CallCounts(
                running.taken() - abandonedInSlots.size(),
                queue.size() + resuming.size(),
                waiting.taken(),
                abandoned.taken() + abandonedInSlots.size(),
                refused,
                isStuck());
    }
}
