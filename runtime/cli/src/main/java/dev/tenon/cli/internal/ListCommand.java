package dev.tenon.cli.internal;

import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ServerInfo;
import dev.tenon.spi.server.ServerRuntime;
import java.io.PrintStream;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "list", description = "Show the tools, resources, prompts and skills.")
final class ListCommand implements Callable<Integer> {
    private final ServerRuntime runtime;
    private final Definitions definitions;
    private final PrintStream out;

    @Option(names = "--json", description = "Print the definitions as a client gets them.")
    boolean json;

    ListCommand(ServerRuntime runtime, Definitions definitions, PrintStream out) {
        this.runtime = runtime;
        this.definitions = definitions;
        this.out = out;
    }

    /** Resources may be listed from a backend that is down. The rest is shown all the same. */
    @Override
    public Integer call() {
        ServerInfo server = runtime.info();
        int exitCode = 0;
        JsonObject all = new JsonObject()
                .set("name", server.name())
                .set("version", server.version())
                .set("instructions", server.instructions())
                .set("tools", definitions.tools());
        try {
            all.set("resources", definitions.resources());
        } catch (Definitions.ListFailedException failed) {
            System.err.println(failed.getMessage());
            exitCode = 1;
        }
        all.set("resourceTemplates", definitions.resourceTemplates()).set("prompts", definitions.prompts());
        if (runtime.methods().stream().anyMatch(method -> method.name().equals("skills/list"))) {
            all.set("skills", definitions.skills());
        }
        if (json) {
            out.println(Printing.indented(all));
        } else {
            new Listing(out).print(all);
        }
        return exitCode;
    }
}
