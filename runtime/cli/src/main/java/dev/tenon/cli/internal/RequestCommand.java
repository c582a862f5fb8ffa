package dev.tenon.cli.internal;

import dev.tenon.internal.catalog.Offer;
import dev.tenon.internal.connection.LocalClient;
import dev.tenon.internal.json.Trees;
import dev.tenon.internal.launch.UsageException;
import dev.tenon.internal.text.Spelling;
import java.io.PrintStream;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Option;

/** A command that makes one request. A result goes to stdout; a failure goes to stderr, with exit code 1. */
abstract class RequestCommand implements Callable<Integer> {
    private final String method;
    private final LocalClient client;
    private final PrintStream stdout;

    @Option(names = "--json", description = "Print the whole result as JSON.")
    boolean json;

    RequestCommand(String method, LocalClient client, PrintStream stdout) {
        this.method = method;
        this.client = client;
        this.stdout = stdout;
    }

    abstract Map<String, Object> params();

    abstract void print(Map<String, Object> result, PrintStream out);

    @Override
    public final Integer call() {
        Map<String, Object> response = client.request(method, params(), RequestCommand::show);
        if (response.containsKey("error")) {
            System.err.println(Trees.text(response.get("error"), "message"));
            return 1;
        }
        Map<String, Object> result = Trees.members(response.get("result"));
        boolean failed = Boolean.TRUE.equals(result.get("isError"));
        if (json) {
            stdout.println(Printing.indented(result));
        } else {
            print(result, failed ? System.err : stdout);
        }
        if (stdout.checkError()) {
            System.err.println("The result could not be written to stdout");
            return 1;
        }
        return failed ? 1 : 0;
    }

    static Offer find(String kind, String name, Map<String, Offer> offers) {
        Offer offer = offers.get(name);
        if (offer == null) {
            String suggestion = Spelling.suggestion(name, offers.keySet());
            throw new UsageException("Unknown " + kind + ": " + name + "."
                    + (suggestion.isEmpty() ? " The list command shows them all." : suggestion));
        }
        return offer;
    }

    private static void show(Map<String, Object> notification) {
        Map<String, Object> params = Trees.members(notification.get("params"));
        if (params.containsKey("level")) {
            System.err.println("[" + params.get("level") + "] " + params.get("data"));
        } else if (params.containsKey("progress")) {
            String total = params.containsKey("total") ? "/" + params.get("total") : "";
            System.err.println(
                    ("[" + params.get("progress") + total + "] " + params.getOrDefault("message", "")).strip());
        }
    }
}
