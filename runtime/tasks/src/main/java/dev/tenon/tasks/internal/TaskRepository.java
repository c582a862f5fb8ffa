package dev.tenon.tasks.internal;

import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.ProtocolRequest;
import dev.tenon.spi.protocol.TaskFeature;
import dev.tenon.spi.text.Sha256;
import dev.tenon.tasks.internal.store.Task;
import dev.tenon.tasks.internal.store.TaskStore;
import dev.tenon.tasks.internal.store.Usage;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** One server's tasks, with the rules that hold in every store: ownership, limits, lifetime and final states. */
final class TaskRepository implements AutoCloseable {
    /** How soon this process learns of an answer, a cancellation or a result that another has stored. */
    private static final Duration TIME_BETWEEN_LOOKS = Duration.ofMillis(200);

    private static final int ID_BYTES = 24;
    private static final Pattern ID = Pattern.compile("[0-9a-f]{" + 2 * ID_BYTES + "}");

    private final String serverName;
    private final TaskSettings settings;
    private final Supplier<Instant> clock;
    private final TaskStore store;
    private final Background background = new Background();
    private final Map<String, Set<TaskListener>> listeners = new ConcurrentHashMap<>();
    private final AtomicBoolean inUse = new AtomicBoolean();

    /** Held from a check of the limits to the write that it allows. */
    private final ReentrantLock limits = new ReentrantLock();

    TaskRepository(String serverName, TaskSettings settings, Supplier<Instant> clock) {
        this.serverName = serverName;
        this.settings = settings;
        this.clock = clock;
        this.store = settings.openStore();
    }

    Background background() {
        return background;
    }

    Duration lifetime() {
        return settings.lifetime();
    }

    /** Short work is seen to end soon, and long work is not asked after for nothing. */
    Duration pollInterval(Task task) {
        long age = Duration.between(task.createdAt(), now()).toMillis();
        return Duration.ofMillis(Math.max(100, Math.min(age / 4, 5000)));
    }

    /** Stores a new task, or throws a {@link ProtocolException} if there is no room for it. */
    Task create(TaskFeature.ToolCall call) {
        startUpkeep();
        byte[] id = new byte[ID_BYTES];
        Ids.RANDOM.nextBytes(id);
        Task task = Task.begin(HexFormat.of().formatHex(id), ownerOf(call.request()), now(), settings.lifetime(), call);
        limits.lock();
        try {
            if (!makeRoom(task.owner(), new Usage(1, task.bytes()))) {
                throw new ProtocolException(
                        ProtocolException.CALLER_BUSY,
                        "This caller has as many tasks as it may (" + describeLimit()
                                + "), so this one has not begun. Fetch or cancel some, and try again.");
            }
            if (!store.makeRoomFor(task.bytes())) {
                throw new ProtocolException(
                        ProtocolException.SERVER_BUSY,
                        "The server has no room for another task, so this one has not begun. Try again later.");
            }
            store.insert(task);
            return task;
        } finally {
            limits.unlock();
        }
    }

    /** Returns the task if it is the caller's. It throws if the caller now lacks the scopes that the tool needed. */
    Optional<TaskStore.Entry> findFor(ProtocolRequest request, String id) {
        startUpkeep();
        Optional<TaskStore.Entry> found = Optional.of(id)
                .filter(ID.asMatchPredicate())
                .flatMap(this::find)
                .filter(entry -> entry.task().owner().equals(ownerOf(request)));
        List<String> scopes = found.map(entry -> entry.task().scopes()).orElse(List.of());
        if (!request.caller().hasScopes(scopes)) {
            throw new ProtocolException(
                    ProtocolException.INSUFFICIENT_SCOPE,
                    "This task needs the scopes " + String.join(" ", scopes),
                    new JsonObject().set("scopes", scopes));
        }
        return found;
    }

    /** Whoever first finds a task abandoned ends it. It is never run again, since it may have acted. */
    private Optional<TaskStore.Entry> find(String id) {
        while (true) {
            Optional<TaskStore.Entry> found =
                    store.find(id).filter(entry -> entry.task().expiresAt().isAfter(now()));
            if (found.isEmpty() || !found.get().abandoned()) {
                return found;
            }
            save(found.get()
                    .task()
                    .cutOff("The server that ran the task stopped, or lost its database, before the task finished."));
        }
    }

    /** Changes a task, unless it has ended. The change is applied again if another came first. */
    void change(String id, UnaryOperator<Task> change) {
        while (true) {
            Task task = find(id).map(TaskStore.Entry::task).orElse(null);
            if (task == null) {
                announceGone(id);
                return;
            }
            Task next = task.status().isFinal() ? task : change.apply(task);
            if (next.equals(task)) {
                announce(task);
                return;
            }
            if (next.bytes() > task.bytes() ? saveLarger(task, next) : save(next)) {
                return;
            }
        }
    }

    private boolean saveLarger(Task task, Task next) {
        long more = next.bytes() - task.bytes();
        limits.lock();
        try {
            boolean endsWithoutResult = next.status().isFinal() && next.result() == null;
            boolean fits = endsWithoutResult || (makeRoom(task.owner(), new Usage(0, more)) && store.makeRoomFor(more));
            if (!fits && !next.status().isFinal()) {
                throw new ProtocolException(
                        ProtocolException.CALLER_BUSY,
                        "There is no room to keep this answer, so the question stays open. A caller may have "
                                + describeLimit() + ". Fetch other tasks first, or answer with less.");
            }
            return save(
                    fits
                            ? next
                            : task.failed(new ProtocolException(
                                    ProtocolException.INTERNAL_ERROR,
                                    "The tool ran, and anything that it changed stays changed, but there is no room to keep its result. A caller may have "
                                            + describeLimit() + ". Fetch other tasks first, or ask for less.")));
        } finally {
            limits.unlock();
        }
    }

    private boolean save(Task changed) {
        Task next = changed.revisedAt(now());
        boolean saved = store.replace(next);
        if (saved) {
            announce(next);
        }
        return saved;
    }

    /** Notes that the caller knows how a task ended, which lets it make room for others. */
    void markFetched(String id) {
        store.markFetched(id);
    }

    /** Has the listener told of the task's state as it was found, and of each later one, until the returned action is run. */
    Runnable listen(Task task, TaskListener listener) {
        listeners.compute(task.id(), (id, others) -> {
            Set<TaskListener> all = others != null ? others : ConcurrentHashMap.newKeySet();
            all.add(listener);
            return all;
        });
        listener.accept(task);
        return () ->
                listeners.computeIfPresent(task.id(), (id, all) -> all.remove(listener) && all.isEmpty() ? null : all);
    }

    /** Tells the listeners of a task how it stands now. */
    void refresh(String id) {
        find(id).ifPresentOrElse(entry -> announce(entry.task()), () -> announceGone(id));
    }

    private void announceGone(String id) {
        listeners.getOrDefault(id, Set.of()).forEach(TaskListener::gone);
    }

    private void announce(Task task) {
        listeners.getOrDefault(task.id(), Set.of()).forEach(listener -> listener.accept(task));
    }

    private boolean makeRoom(String owner, Usage more) {
        if (fits(owner, more)) {
            return true;
        }
        if (!more.isWithin(settings.limitPerCaller())) {
            return false;
        }
        if (!store.deleteOldestFetched(owner)) {
            store.deleteExpired(now());
        }
        while (!fits(owner, more)) {
            if (!store.deleteOldestFetched(owner)) {
                return false;
            }
        }
        return true;
    }

    private boolean fits(String owner, Usage more) {
        return store.usageOf(owner).plus(more).isWithin(settings.limitPerCaller());
    }

    private String describeLimit() {
        return settings.limitPerCaller().tasks() + " tasks, of "
                + settings.limitPerCaller().bytes() + " bytes in all";
    }

    /** Begins at first use, so that a command such as {@code list} needs no database. */
    private void startUpkeep() {
        if (inUse.getAndSet(true)) {
            return;
        }
        background.repeat(Duration.ofMinutes(1), () -> store.deleteExpired(now()));
        if (store.isShared()) {
            background.repeat(TIME_BETWEEN_LOOKS, this::lookForChanges);
            background.repeat(settings.lease().dividedBy(5), () -> {
                // Each task that runs here has a listener.
                if (!listeners.isEmpty()) {
                    store.renewLeases();
                }
            });
        }
    }

    private void lookForChanges() {
        List<String> ids = List.copyOf(listeners.keySet());
        Map<String, Long> revisions = store.revisionsOf(ids);
        for (String id : ids) {
            long stored = revisions.getOrDefault(id, Long.MAX_VALUE);
            if (!listeners.getOrDefault(id, Set.of()).stream().allMatch(listener -> listener.hasSeen(stored))) {
                refresh(id);
            }
        }
    }

    /** Servers may share a database, and an id may hold characters that a database refuses. */
    private String ownerOf(ProtocolRequest request) {
        return Sha256.hex(
                Json.write(List.of(serverName, request.exchange().sender().identity())));
    }

    /** A database keeps milliseconds, and a task must read the same from every store. */
    private Instant now() {
        return clock.get().truncatedTo(ChronoUnit.MILLIS);
    }

    @Override
    public void close() {
        background.close();
        store.close();
    }

    /** A class of its own, so that the JDK's security providers load with the first task and not at the start. */
    private static final class Ids {
        static final SecureRandom RANDOM = new SecureRandom();
    }
}
