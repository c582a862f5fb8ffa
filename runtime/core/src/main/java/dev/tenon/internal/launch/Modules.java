package dev.tenon.internal.launch;

import dev.tenon.internal.connection.Transport;
import dev.tenon.internal.version.Version;

/** Finds the optional modules by class name, which survives any shading and costs nothing until one is needed. */
public final class Modules {
    private Modules() {}

    /** What tenon-cli provides. */
    public interface CommandLine {
        /** Returns the exit code. */
        int run(AssembledServer server, String[] args);
    }

    /** What tenon-http provides. */
    public interface Http {
        Transport start(AssembledServer server, Endpoint endpoint);
    }

    static CommandLine commandLine() {
        return load(CommandLine.class, "dev.tenon.cli.internal.CliModule", "Command-line arguments need", "tenon-cli");
    }

    static Http http() {
        return load(Http.class, "dev.tenon.http.internal.HttpModule", "Serving over HTTP needs", "tenon-http");
    }

    private static <T> T load(Class<T> type, String className, String need, String artifact) {
        try {
            return Class.forName(className).asSubclass(type).getConstructor().newInstance();
        } catch (ClassNotFoundException absent) {
            throw new UsageException(need + " the dependency dev.tenon:" + artifact + ":" + Version.VALUE
                    + ". Add it to the project and rebuild.");
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(artifact + " does not fit this version of tenon-runtime", e);
        }
    }
}
