package dev.tenon.cli.spi;

import dev.tenon.cli.internal.contract.ContractFile;
import java.nio.file.Path;
import java.util.Optional;

/** What {@code contract --check} does, for a build. Both methods throw a {@code UsageException} for a file that is no contract. */
public final class Contracts {
    private Contracts() {}

    /** Returns the name of the server that the contract was saved from. */
    public static String serverOf(Path saved) {
        return ContractFile.read(saved).contract().path("name").asString("");
    }

    /** Describes the changes since the saved contract that would break callers, if there are any. */
    public static Optional<String> breakingChanges(Path saved, byte[] current) {
        return ContractFile.read(saved).breakingChanges(current);
    }
}
