package dev.tenon.processor.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.internal.json.Indenting;
import dev.tenon.spi.codec.Encoders;
import dev.tenon.spi.codec.FreeFormCodec;
import java.io.ByteArrayOutputStream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.json.JsonFactory;

/** Writes maps, lists and scalars as JSON. */
public final class JsonText {
    private JsonText() {}

    public static String compact(Object json) {
        return Encoders.toJson(json, FreeFormCodec.INSTANCE);
    }

    /** One value to a line, for files that people read and compare. */
    public static String indented(Object json) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try (JsonGenerator out = new JsonFactory().createGenerator(new Indenting("\n"), text)) {
            FreeFormCodec.INSTANCE.encode(json, out);
        }
        return text.toString(UTF_8) + "\n";
    }
}
