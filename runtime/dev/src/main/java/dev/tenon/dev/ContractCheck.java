package dev.tenon.dev;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.tenon.cli.spi.Contracts;
import dev.tenon.spi.settings.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Compares a committed contract with the one that the processor wrote. None of the project's code runs. */
public final class ContractCheck {
    private ContractCheck() {}

    /**
     * Does nothing if no contract was saved.
     *
     * @param classes the compiler's output
     * @param acceptCommand what the user runs to accept a change
     * @throws BuildFailure if a change would break callers
     */
    public static void check(Path saved, Path classes, String acceptCommand) throws IOException {
        if (!Files.exists(saved)) {
            return;
        }
        try {
            Path current = current(saved, classes)
                    .orElseThrow(() -> new BuildFailure(saved
                            + " is a server's contract, but the project has no @McpServer. Move or delete the file."));
            Optional<String> changes = Contracts.breakingChanges(saved, Files.readAllBytes(current));
            if (changes.isPresent()) {
                throw new BuildFailure("The contract is broken:%n%s%nIf you mean that, run this and commit the file: %s"
                        .formatted(changes.get(), acceptCommand));
            }
        } catch (UsageException noContract) {
            throw new BuildFailure(String.valueOf(noContract.getMessage()));
        }
    }

    /** Saves the current contract, and returns whether there is a server to have one. */
    public static boolean accept(Path saved, Path classes) throws IOException {
        Optional<Path> current = current(saved, classes);
        if (current.isPresent()) {
            Files.copy(current.get(), saved, REPLACE_EXISTING);
        }
        return current.isPresent();
    }

    private static Optional<Path> current(Path saved, Path classes) throws IOException {
        Path folder = classes.resolve("META-INF/mcp");
        List<Path> contracts = Watcher.filesIn(folder);
        if (contracts.size() <= 1) {
            return contracts.stream().findFirst();
        }
        String name = Files.exists(saved) ? Contracts.serverOf(saved) + ".json" : "";
        return Optional.of(contracts.stream()
                .filter(contract -> folder.relativize(contract).toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new BuildFailure("The project has several servers. Copy the contract of one from "
                        + folder + " to " + saved + ".")));
    }
}
