package dev.tenon.samples.drillsite;

import dev.tenon.ToolException;
import dev.tenon.samples.drillsite.api.Backend;
import dev.tenon.samples.drillsite.api.NoteStore;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** Runs the backend until the process is stopped, and prints a line for each request. */
@Command(name = "api", description = "Run the prospectivity API on loopback. Its key is DRILLSITE_API_KEY.")
final class ApiCommand implements Callable<Integer> {
    @Option(names = "--port", paramLabel = "PORT", description = "Default: 8000. 0 takes a free one.")
    int port = 8000;

    @Option(names = "--notes", paramLabel = "FILE", description = "Where notes are kept. Default: ${DEFAULT-VALUE}.")
    Path notes = Path.of("drillsite-notes.json");

    @Override
    public Integer call() throws InterruptedException {
        if (port < 0 || port > 65535) {
            System.err.println("--port must be from 0 to 65535, got " + port);
            return ExitCode.USAGE;
        }
        try {
            URI url = Backend.start(
                    port, Settings.KEY.read(System.getenv()), NoteStore.inFile(notes), System.out::println);
            System.out.println("Listening on " + url);
        } catch (IOException | ToolException e) {
            System.err.println(e.getMessage());
            return ExitCode.SOFTWARE;
        }
        new CountDownLatch(1).await();
        return ExitCode.OK;
    }
}
