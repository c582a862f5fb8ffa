package dev.tenon.processor.emit;

import com.palantir.javapoet.CodeBlock;
import dev.tenon.processor.model.ValueType;
import dev.tenon.spi.codec.Codecs;
import dev.tenon.spi.codec.FormatCodecs;
import dev.tenon.spi.codec.FreeFormCodec;
import dev.tenon.spi.codec.JsonNodeCodec;

/** The expressions that are the same for a type's decoder and its encoder. */
abstract class CodecCode implements ValueType.Visitor<CodeBlock> {
    private final CodecNames codecs;

    CodecCode(CodecNames codecs) {
        this.codecs = codecs;
    }

    @Override
    public CodeBlock enumeration(ValueType.Enumeration type) {
        return codecs.instanceOf(type);
    }

    @Override
    public CodeBlock reference(ValueType.Reference type) {
        return codecs.instanceOf(type);
    }

    @Override
    public CodeBlock scalar(ValueType.Scalar type) {
        return CodeBlock.of(
                "$T.$L",
                type.kind().isFormatted() ? FormatCodecs.class : Codecs.class,
                type.kind().name());
    }

    @Override
    public CodeBlock freeForm(ValueType.FreeForm type) {
        return switch (type) {
            case PLAIN -> CodeBlock.of("$T.INSTANCE", FreeFormCodec.class);
            case ANY_NODE -> CodeBlock.of("$T.ANY", JsonNodeCodec.class);
            case OBJECT_NODE -> CodeBlock.of("$T.OBJECT", JsonNodeCodec.class);
            case ARRAY_NODE -> CodeBlock.of("$T.ARRAY", JsonNodeCodec.class);
        };
    }

    /** The name that {@link Decoders} and {@link Encoders} both give this kind of {@code Optional}. */
    static String optionalFactory(ValueType.Maybe.Kind kind) {
        return switch (kind) {
            case OPTIONAL_INT -> "optionalInt";
            case OPTIONAL_LONG -> "optionalLong";
            case OPTIONAL_DOUBLE -> "optionalDouble";
            case OPTIONAL -> "optional";
            case NULLABLE -> "nullable";
        };
    }
}
