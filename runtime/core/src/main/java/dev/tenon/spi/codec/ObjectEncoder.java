package dev.tenon.spi.codec;

import java.lang.reflect.UndeclaredThrowableException;
import tools.jackson.core.JsonGenerator;

/** The base of the encoders generated for records, beans and sealed types. */
public interface ObjectEncoder<T> extends Encoder<T> {
    void writeFields(T value, FieldWriter fields) throws Throwable;

    @Override
    default void encode(T value, JsonGenerator out) {
        out.writeStartObject();
        try {
            writeFields(value, new FieldWriter(out));
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new UndeclaredThrowableException(e);
        }
        out.writeEndObject();
    }
}
