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

@Command(name = "call", description = "Call a tool and print its result.")
final class CallCommand extends RequestCommand {
    private final Catalog catalog;

    @Parameters(index = "0", paramLabel = "TOOL", description = "The tool's name.")
    String tool = "";

    @Parameters(
            index = "1..*",
            paramLabel = "NAME=VALUE",
            description = "An argument. Give an object as JSON, and an array as JSON or by repeating the name.")
    List<String> pairs = new ArrayList<>();

    CallCommand(Catalog catalog, LocalClient client, PrintStream stdout) {
        super("tools/call", client, stdout);
        this.catalog = catalog;
    }

    @Override
    Map<String, Object> params() {
        Object schema = find("tool", tool, catalog.tools()).definition().get("inputSchema");
        Object properties = Trees.members(schema).get("properties");
        return Trees.object("name", tool, "arguments", Pairs.read(pairs, Trees.members(properties)));
    }

    @Override
    void print(Map<String, Object> result, PrintStream out) {
        if (result.get("structuredContent") instanceof Map<?, ?> structured) {
            out.println(Printing.indented(structured));
        } else {
            Trees.items(result.get("content")).forEach(block -> Printing.printBlock(block, out));
        }
    }
}
