package dev.tenon.spi.codec;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes the members of one JSON object. */
public final class FieldWriter {
    private final JsonGenerator out;

    FieldWriter(JsonGenerator out) {
        this.out = out;
    }

    /** Writes a member, or leaves it out when it is absent. */
    public <T> void write(String name, @Nullable T value, Encoder<? super T> encoder) {
        if (!encoder.isAbsent(value)) {
            Encoders.writeMember(name, value, encoder, out);
        }
    }

    /** Returns the failure for an object that is none of its type's declared subtypes. */
    public RuntimeException unknownSubtype(Object value) {
        return new BadResult("is a " + value.getClass().getName() + ", which is not a declared subtype");
    }
}
