package dev.tenon.cli.internal;

import dev.tenon.internal.catalog.Catalog;
import dev.tenon.internal.connection.LocalClient;
import dev.tenon.internal.json.Trees;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "prompt", description = "Fill in a prompt and print it.")
final class PromptCommand extends RequestCommand {
    private final Catalog catalog;

    @Parameters(index = "0", paramLabel = "PROMPT", description = "The prompt's name.")
    String prompt = "";

    @Parameters(index = "1..*", paramLabel = "NAME=VALUE", description = "An argument.")
    List<String> pairs = new ArrayList<>();

    PromptCommand(Catalog catalog, LocalClient client, PrintStream stdout) {
        super("prompts/get", client, stdout);
        this.catalog = catalog;
    }

    @Override
    Map<String, Object> params() {
        String name = find("prompt", prompt, catalog.prompts()).key();
        return Trees.object("name", name, "arguments", Pairs.read(pairs, Map.of()));
    }

    /** A single message is bare, so that it can be piped. */
    @Override
    void print(Map<String, Object> result, PrintStream out) {
        List<?> messages = Trees.items(result.get("messages"));
        for (Object message : messages) {
            if (messages.size() > 1) {
                out.print(Trees.text(message, "role") + ": ");
            }
            Printing.printBlock(Trees.members(message).get("content"), out);
        }
    }
}
