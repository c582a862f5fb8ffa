package dev.tenon.cli.internal.contract;

import dev.tenon.spi.json.JsonNodes;
import dev.tenon.spi.settings.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;

/** A contract that was saved earlier. */
public record ContractFile(Path file, JsonNode contract) {
    private static final int FORMAT = 1;

    /** Returns a line for each change that would break callers, and one that counts them. */
    public Optional<String> breakingChanges(byte[] current) {
        List<String> lines = new ArrayList<>(ContractChanges.breaking(contract, parse(current)));
        if (lines.isEmpty()) {
            return Optional.empty();
        }
        lines.add(lines.size() + (lines.size() == 1 ? " change" : " changes") + " since " + file
                + " would break callers.");
        return Optional.of(String.join(System.lineSeparator(), lines));
    }

    private static JsonNode parse(byte[] json) {
        return JsonNodes.read(new JsonFactory().createParser(ObjectReadContext.empty(), json));
    }

    /** Reads the file, or throws a {@link UsageException} that says why it is no contract. */
    public static ContractFile read(Path file) {
        JsonNode contract;
        try {
            contract = parse(Files.readAllBytes(file));
        } catch (NoSuchFileException e) {
            throw new UsageException("There is no file " + file + ". Save one with: contract > " + file);
        } catch (IOException e) {
            throw new UsageException(file + " cannot be read: " + e);
        } catch (JacksonException e) {
            throw new UsageException(file + " is not JSON: " + e.getOriginalMessage());
        }
        if (!contract.path("contract").isInt() || !contract.path("tools").isArray()) {
            throw new UsageException(file + " is not a contract. Save one with: contract > " + file);
        }
        if (contract.get("contract").asInt() > FORMAT) {
            throw new UsageException(file + " was written by a newer Tenon. Upgrade this server's Tenon to check it.");
        }
        return new ContractFile(file, contract);
    }
}
