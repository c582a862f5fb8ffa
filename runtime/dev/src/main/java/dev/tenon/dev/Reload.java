package dev.tenon.dev;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.Changes;
import dev.tenon.Server;
import dev.tenon.spi.launch.StandardStreams;
import dev.tenon.spi.settings.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Serves the project in the current folder, and serves it afresh whenever a file under {@code src/main}, or in a folder
 * that the server names, changes. The transport stays open throughout, so hosts keep their connection.
 *
 * <p>The class path holds the project's dependencies and processors, but not its own classes.
 */
public final class Reload {
    private final Path root = Path.of("").toAbsolutePath();
    /** Until a build says which folders it reads, the usual ones are watched. */
    private final Watcher watcher = new Watcher(Stream.of("src/main", "prompts", "skills", "views")
            .map(root::resolve)
            .toList());

    private final ProjectCompiler compiler;
    private final @Nullable String mainClass;
    private final String[] arguments;

    private Reload(@Nullable String mainClass, String[] arguments) throws IOException {
        this.compiler = new ProjectCompiler(root);
        this.mainClass = mainClass;
        this.arguments = arguments;
    }

    /** Takes the server's main class, or {@code -} to have it {@linkplain MainClass found}, and then the server's own arguments. */
    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length == 0) {
            System.err.println("Usage: dev.tenon.dev.Reload MAIN_CLASS [ARGUMENT...]");
            System.exit(UsageException.EXIT_CODE);
        }
        // Neither the compiler nor the project's static initialisers may write on the protocol's stream.
        StandardStreams.claim();
        new Reload(args[0].equals("-") ? null : args[0], Arrays.copyOfRange(args, 1, args.length)).serve();
    }

    private void serve() throws InterruptedException {
        Optional<ProjectBuild> loaded = load();
        while (loaded.isEmpty()) {
            say("Nothing is served yet. Waiting for a change.");
            watcher.awaitChange();
            loaded = load();
        }
        ProjectBuild first = loaded.get();
        ReloadFeature reloading = new ReloadFeature(first);
        Server server = first.server().withFeature(reloading);
        first.server().forwardChangesTo(server.changes());
        Thread watching = new Thread(() -> watch(reloading, server.changes()), "tenon-reload");
        watching.setDaemon(true);
        watching.start();
        say("Watching src/main and the folders that the server names.");
        Thread.currentThread().setContextClassLoader(first.loader());
        server.run(first.arguments());
    }

    private void watch(ReloadFeature reloading, Changes changes) {
        try {
            while (true) {
                watcher.awaitChange();
                long started = System.nanoTime();
                Optional<ProjectBuild> next = load().filter(Reload::acceptsOptions);
                next.ifPresent(build -> {
                    build.server().forwardChangesTo(changes);
                    reloading.replace(build);
                    changes.toolListChanged();
                    changes.promptListChanged();
                    changes.resourceListChanged();
                });
                say(
                        next.isPresent()
                                ? "Reloaded in "
                                        + Duration.ofNanos(System.nanoTime() - started)
                                                .toMillis() + " ms."
                                : "Still serving the last good version.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static boolean acceptsOptions(ProjectBuild next) {
        try {
            next.applyOwnOptions();
            return true;
        } catch (RuntimeException unfit) {
            say("The server's options could not be set: " + unfit.getMessage());
            next.retire();
            return false;
        }
    }

    private Optional<ProjectBuild> load() throws InterruptedException {
        try {
            Optional<Path> classes = compiler.compile();
            if (classes.isPresent()) {
                String main = mainClass != null ? mainClass : MainClass.find(classes.get());
                ProjectBuild build =
                        ProjectBuild.start(classes.get(), root.resolve("src/main/resources"), main, arguments);
                build.server()
                        .projectFolders()
                        .forEach(folder -> watcher.add(root.resolve(folder).normalize()));
                return Optional.of(build);
            }
            compiler.namedFiles().forEach(watcher::add);
        } catch (ExecutionException e) {
            say(requireNonNullElse(mainClass, "The server") + " did not start:");
            requireNonNull(e.getCause()).printStackTrace();
        } catch (BuildFailure e) {
            say(requireNonNull(e.getMessage()));
        } catch (IOException | RuntimeException e) {
            say("The project could not be compiled: " + e);
        }
        return Optional.empty();
    }

    private static void say(String message) {
        System.err.println("[tenon-dev] " + message);
    }
}
