package dev.tenon.cli.internal;

import dev.tenon.internal.catalog.Catalog;
import dev.tenon.internal.catalog.Offer;
import dev.tenon.internal.json.Trees;
import java.io.PrintStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "list", description = "Show the tools, resources and prompts.")
final class ListCommand implements Runnable {
    private final Catalog catalog;
    private final PrintStream out;

    @Option(names = "--json", description = "Print the definitions as a client gets them.")
    boolean json;

    ListCommand(Catalog catalog, PrintStream out) {
        this.catalog = catalog;
        this.out = out;
    }

    @Override
    public void run() {
        if (!json) {
            new Listing(out).print(catalog);
            return;
        }
        out.println(Printing.indented(Trees.object(
                "name", catalog.name(),
                "version", catalog.version(),
                "instructions", catalog.instructions(),
                "tools", Offer.definitions(catalog.tools()),
                "resources", Offer.definitions(catalog.resources()),
                "resourceTemplates", Offer.definitions(catalog.resourceTemplates()),
                "prompts", Offer.definitions(catalog.prompts()))));
    }
}
