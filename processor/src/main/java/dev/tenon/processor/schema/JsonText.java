package dev.tenon.processor.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.spi.codec.Encoders;
import dev.tenon.spi.codec.FreeFormCodec;
import java.io.ByteArrayOutputStream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Writes maps, lists and scalars as JSON. */
public final class JsonText {
    private static final ObjectWriteContext INDENTED = new ObjectWriteContext.Base() {
        @Override
        public PrettyPrinter getPrettyPrinter() {
            DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
            return new DefaultPrettyPrinter(Separators.createDefaultInstance()
                            .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                            .withObjectEmptySeparator("")
                            .withArrayEmptySeparator(""))
                    .withObjectIndenter(indenter)
                    .withArrayIndenter(indenter);
        }
    };

    private JsonText() {}

    public static String compact(Object json) {
        return Encoders.toJson(json, FreeFormCodec.INSTANCE);
    }

    /** One value to a line, for files that people read and compare. */
    public static String indented(Object json) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try (JsonGenerator out = new JsonFactory().createGenerator(INDENTED, text)) {
            FreeFormCodec.INSTANCE.encode(json, out);
        }
        return text.toString(UTF_8) + "\n";
    }
}
