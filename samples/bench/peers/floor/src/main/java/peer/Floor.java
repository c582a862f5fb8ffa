package peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** What a JVM and jackson-core cost. It is no MCP server: one thread answers the benchmark's messages and no others. */
public final class Floor {
    private static final JsonFactory JSON =
            JsonFactory.builder().rootValueSeparator("").build();
    private static final String OPENING = """
            {"protocolVersion":"2025-11-25","supportedVersions":["2026-07-28"],"capabilities":{"tools":{}}}""";
    private static final String TOOLS = """
            {"tools":[{"name":"add"},{"name":"echo"},{"name":"search"}]}""";

    private Floor() {}

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        JsonGenerator out = JSON.createGenerator(ObjectWriteContext.empty(), new FileOutputStream(FileDescriptor.out));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            Map<String, String> request = scalars(line);
            if (request.containsKey("id")) {
                out.writeStartObject().writeStringProperty("jsonrpc", "2.0");
                out.writeName("id").writeNumber(request.get("id")).writeName("result");
                switch (request.get("method")) {
                    case "tools/call" -> call(request, out);
                    case "tools/list" -> out.writeRawValue(TOOLS);
                    default -> out.writeRawValue(OPENING);
                }
                out.writeEndObject().writeRaw('\n').flush();
            }
        }
    }

    /** The first scalar of each name, at any depth. */
    private static Map<String, String> scalars(String line) {
        Map<String, String> scalars = new HashMap<>();
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), line)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isScalarValue()) {
                    scalars.putIfAbsent(parser.currentName(), parser.getString());
                }
            }
        }
        return scalars;
    }

    private static void call(Map<String, String> request, JsonGenerator out) {
        out.writeStartObject();
        String text = request.get("text");
        if (request.get("name").equals("add")) {
            text = Integer.toString(Integer.parseInt(request.get("a")) + Integer.parseInt(request.get("b")));
        } else if (request.get("name").equals("search")) {
            int limit = Integer.parseInt(request.get("limit"));
            if (limit < 1 || limit > 100) {
                out.writeBooleanProperty("isError", true);
                text = "limit must be from 1 to 100";
            } else {
                text = page(limit);
                out.writeName("structuredContent").writeRawValue(text);
            }
        }
        out.writeArrayPropertyStart("content").writeStartObject();
        out.writeStringProperty("type", "text").writeStringProperty("text", text);
        out.writeEndObject().writeEndArray().writeEndObject();
    }

    private static String page(int limit) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            out.writeStartObject().writeNumberProperty("total", limit).writeArrayPropertyStart("items");
            for (int rank = 0; rank < limit; rank++) {
                out.writeStartObject().writeStringProperty("id", "item-" + rank);
                out.writeNumberProperty("score", 1.0 / (rank + 1)).writeEndObject();
            }
            out.writeEndArray().writeEndObject();
        }
        return text.toString();
    }
}
