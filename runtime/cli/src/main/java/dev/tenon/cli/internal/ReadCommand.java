package dev.tenon.cli.internal;

import dev.tenon.internal.connection.LocalClient;
import dev.tenon.internal.json.Trees;
import java.io.PrintStream;
import java.util.Base64;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "read", description = "Read a resource and print it.")
final class ReadCommand extends RequestCommand {
    @Parameters(paramLabel = "URI", description = "The resource's URI.")
    String uri = "";

    ReadCommand(LocalClient client, PrintStream stdout) {
        super("resources/read", client, stdout);
    }

    @Override
    Map<String, Object> params() {
        return Trees.object("uri", uri);
    }

    @Override
    void print(Map<String, Object> result, PrintStream out) {
        for (Object contents : Trees.items(result.get("contents"))) {
            if (Trees.members(contents).get("blob") instanceof String base64) {
                out.writeBytes(Base64.getDecoder().decode(base64));
            } else {
                Printing.printText(Trees.text(contents, "text"), out);
            }
        }
    }
}
