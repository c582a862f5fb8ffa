package dev.tenon.spi.launch;

import dev.tenon.spi.protocol.TaskFeature;
import dev.tenon.spi.server.ServerRuntime;
import dev.tenon.spi.server.TenonVersion;
import dev.tenon.spi.settings.UsageException;
import dev.tenon.spi.transport.Transport;

/** Finds the optional modules by class name, which survives any shading and costs nothing until one is needed. */
public final class Modules {
    private Modules() {}

    /** What tenon-cli provides. */
    public interface CommandLineModule {
        /** Returns the exit code. */
        int run(Launcher launcher, String[] args);
    }

    /** What tenon-http provides. */
    public interface HttpModule {
        Transport start(ServerRuntime server, Endpoint endpoint);
    }

    /** What tenon-tasks provides. */
    public interface TasksModule {
        TaskFeature featureFor(ServerRuntime server);
    }

    public static TasksModule tasks() {
        return load(TasksModule.class, "dev.tenon.tasks.internal.TasksProvider", "Tasks need", "tenon-tasks");
    }

    static CommandLineModule commandLine() {
        return load(
                CommandLineModule.class,
                "dev.tenon.cli.internal.PicocliModule",
                "Command-line arguments need",
                "tenon-cli");
    }

    static HttpModule http() {
        return load(HttpModule.class, "dev.tenon.jetty.JettyModule", "Serving over HTTP needs", "tenon-http");
    }

    private static <T> T load(Class<T> type, String className, String need, String artifact) {
        try {
            return Class.forName(className).asSubclass(type).getConstructor().newInstance();
        } catch (ClassNotFoundException absent) {
            throw new UsageException(need + " the dependency dev.tenon:" + artifact + ":" + TenonVersion.VALUE
                    + ". Add it to the project and rebuild.");
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(artifact + " does not fit this version of tenon-runtime", e);
        }
    }
}
