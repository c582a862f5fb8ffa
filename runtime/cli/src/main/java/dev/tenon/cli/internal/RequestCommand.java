package dev.tenon.cli.internal;

import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.transport.LocalClient;
import java.io.PrintStream;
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

    abstract JsonObject params();

    abstract void print(JsonObject result, PrintStream out);

    @Override
    public final Integer call() throws InterruptedException {
        JsonObject response = new CommandClient(client).request(method, params());
        if (response.containsKey("error")) {
            System.err.println(response.object("error").text("message"));
            return 1;
        }
        JsonObject result = response.object("result");
        boolean failed = result.isTrue("isError");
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
}
