package dev.tenon.cli.internal.contract;

import dev.tenon.spi.settings.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code contract [--check FILE]}. */
@Command(name = "contract", description = "Print the server's contract, or compare it with a saved one.")
public final class ContractCommand implements Callable<Integer> {
    private final String serverName;
    private final PrintStream out;

    @Option(
            names = "--check",
            paramLabel = "FILE",
            description = "Exit with 1 if a change since this file would break callers.")
    @Nullable
    Path saved;

    public ContractCommand(String serverName, PrintStream out) {
        this.serverName = serverName;
        this.out = out;
    }

    @Override
    public Integer call() throws IOException {
        byte[] current = current();
        if (saved == null) {
            out.write(current);
            if (out.checkError()) {
                System.err.println("The contract could not be written to stdout");
                return 1;
            }
            return 0;
        }
        Optional<String> breaks = ContractFile.read(saved).breakingChanges(current);
        out.println(breaks.orElse("No change since " + saved + " breaks callers."));
        return breaks.isEmpty() ? 0 : 1;
    }

    private byte[] current() throws IOException {
        String resource = "META-INF/mcp/" + serverName + ".json";
        try (InputStream in = Thread.currentThread().getContextClassLoader().getResourceAsStream(resource)) {
            if (in == null) {
                throw new UsageException(
                        resource + " is not on the class path. The processor writes it: package it with the classes.");
            }
            return in.readAllBytes();
        }
    }
}
