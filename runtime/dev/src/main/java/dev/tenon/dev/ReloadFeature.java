package dev.tenon.dev;

import dev.tenon.spi.protocol.Exchange;
import dev.tenon.spi.protocol.Execution;
import dev.tenon.spi.protocol.ListKind;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.ProtocolFeature;
import dev.tenon.spi.protocol.ProtocolMethod;
import dev.tenon.spi.protocol.ProtocolRequest;
import dev.tenon.spi.protocol.ProtocolResult;
import dev.tenon.spi.protocol.ProtocolVersion;
import dev.tenon.spi.protocol.ServerCapabilities;
import dev.tenon.spi.protocol.TaskFeature;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Phaser;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Passes each request to the newest build. Subscriptions stay with the server that has this feature, and so outlive every build. */
final class ReloadFeature implements ProtocolFeature {
    /** A host learns capabilities once, and the project's first prompt or resource may be yet to come. */
    private static final ServerCapabilities EVERYTHING =
            new ServerCapabilities(EnumSet.allOf(ListKind.class), true, Map.of());

    /** A build and its requests in flight. Being the newest counts as one, and the last to end retires it. */
    private record Serving(ProjectBuild build, Phaser users) {}

    /** A task is asked for at the build that began it, since that may keep it in memory. */
    private final Map<String, Serving> taskBuilds = new ConcurrentHashMap<>();

    private volatile Serving current;

    ReloadFeature(ProjectBuild first) {
        this.current = serve(first);
    }

    private static Serving serve(ProjectBuild build) {
        return new Serving(build, new Phaser(1) {
            @Override
            protected boolean onAdvance(int phase, int parties) {
                build.retire();
                return true;
            }
        });
    }

    void replace(ProjectBuild next) {
        Serving previous = current;
        current = serve(next);
        previous.users().arriveAndDeregister();
    }

    /** Any list may come to be filtered or made by the project's code, so all count as blocking. */
    @Override
    public List<ProtocolMethod> methods() {
        // A build may gain these with the project's first task.
        Stream<ProtocolMethod> taskMethods = TaskFeature.METHODS.stream()
                .map(name -> ProtocolMethod.of(name, this::handle)
                        .withNameParameter("taskId")
                        .withSince(ProtocolVersion.V2026_07_28));
        return Stream.concat(taskMethods, current.build().server().methods().stream())
                .filter(method -> !method.name().equals(ProtocolMethod.LISTEN))
                .map(method -> method.withHandler(this::handle)
                        .withBlocking(!method.name().equals(ProtocolMethod.DISCOVER)))
                .toList();
    }

    @Override
    public ServerCapabilities capabilities() {
        return EVERYTHING;
    }

    @Override
    public void close() {
        current.build().retire();
    }

    private CompletionStage<ProtocolResult> handle(ProtocolRequest request) {
        Serving ofTask =
                TaskFeature.METHODS.contains(request.method()) ? taskBuilds.get(request.requireText("taskId")) : null;
        if (ofTask != null) {
            return dispatch(ofTask.build(), request);
        }
        Serving serving = useCurrent();
        Phaser users = serving.users();
        try {
            return dispatch(serving.build(), countingWrites(request, users))
                    .thenApply(result -> {
                        if (result instanceof ProtocolResult.Task task) {
                            taskBuilds.put(task.taskId(), serving);
                        }
                        return announceEverything(result);
                    })
                    .whenComplete((result, failure) -> users.arriveAndDeregister());
        } catch (RuntimeException | Error failure) {
            users.arriveAndDeregister();
            throw failure;
        }
    }

    private Serving useCurrent() {
        Serving serving = current;
        while (serving.users().register() < 0) {
            serving = current;
        }
        return serving;
    }

    /** A write may go on after its request has been answered at a deadline, and its objects must stay open until it ends. */
    private static ProtocolRequest countingWrites(ProtocolRequest request, Phaser users) {
        Exchange exchange = request.exchange();
        Execution inner = exchange.execution();
        Execution counting = new Execution() {
            @Override
            public int messageBytes() {
                return inner.messageBytes();
            }

            @Override
            public @Nullable Executor takeRequestThread() {
                return inner.takeRequestThread();
            }

            @Override
            public void run(Runnable work) {
                inner.run(work);
            }

            @Override
            public Runnable beginWrite() {
                Runnable end = inner.beginWrite();
                users.register();
                return () -> {
                    users.arriveAndDeregister();
                    end.run();
                };
            }
        };
        return request.withExchange(new Exchange(
                exchange.sender(),
                exchange.cancellation(),
                exchange.inputClosed(),
                exchange.notifications(),
                counting));
    }

    private static CompletionStage<ProtocolResult> dispatch(ProjectBuild build, ProtocolRequest request) {
        ProtocolMethod method = build.server().methods().stream()
                .filter(each -> each.name().equals(request.method()))
                .findFirst()
                .orElseThrow(() -> new ProtocolException(
                        ProtocolException.METHOD_NOT_FOUND, "Method not found: " + request.method()));
        Thread thread = Thread.currentThread();
        ClassLoader ownLoader = thread.getContextClassLoader();
        thread.setContextClassLoader(build.loader());
        try {
            return method.handler().handle(request);
        } finally {
            thread.setContextClassLoader(ownLoader);
        }
    }

    private static ProtocolResult announceEverything(ProtocolResult result) {
        return result instanceof ProtocolResult.Discovery discovery
                ? new ProtocolResult.Discovery(
                        discovery.server(), discovery.capabilities().and(EVERYTHING), discovery.cache())
                : result;
    }
}
