package dev.tenon.cli.internal;

import dev.tenon.internal.json.Indenting;
import dev.tenon.internal.json.Trees;
import java.io.PrintStream;
import java.io.StringWriter;
import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Shows the parts of a result to a person. */
final class Printing {
    private Printing() {}

    static void printText(String text, PrintStream out) {
        out.print(text.endsWith("\n") ? text : text + System.lineSeparator());
    }

    /** Text is printed and binary data described; {@code --json} has the data itself. */
    static void printBlock(@Nullable Object content, PrintStream out) {
        Map<String, Object> block = Trees.members(content);
        Map<String, Object> body = Trees.members(block.getOrDefault("resource", block));
        if (body.get("text") instanceof String text) {
            printText(text, out);
        } else if (body.getOrDefault("data", body.get("blob")) instanceof String base64) {
            out.println("[" + body.get("mimeType") + ", " + Base64.getDecoder().decode(base64).length + " bytes]");
        } else {
            out.println(body.get("name") + ": " + body.get("uri"));
        }
    }

    static String indented(Object tree) {
        JsonFactory factory = new JsonFactory();
        StringWriter text = new StringWriter();
        try (JsonParser in = factory.createParser(ObjectReadContext.empty(), Trees.write(tree));
                JsonGenerator generator = factory.createGenerator(new Indenting(System.lineSeparator()), text)) {
            while (in.nextToken() != null) {
                generator.copyCurrentEventExact(in);
            }
        }
        return text.toString();
    }
}
