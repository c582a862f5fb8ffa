package dev.tenon.spi.codec;

import java.lang.reflect.UndeclaredThrowableException;
import java.time.DateTimeException;
import java.util.Map;
import java.util.Objects;

/** The base of the decoders generated for records, beans and sealed types. */
public interface ObjectDecoder<T> extends Decoder<T> {
    /** Reads the members, finishes them, and builds the object. */
    T readFields(Fields fields) throws Throwable;

    @Override
    default T decode(Object json) {
        Fields fields = new Fields(Decoders.container(json, Map.class, expected()));
        try {
            return readFields(fields);
        } catch (IllegalArgumentException | DateTimeException refused) {
            // The user's constructor or setter is the last check on the value.
            throw new BadInput(Objects.requireNonNullElse(refused.getMessage(), "is not valid"));
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new UndeclaredThrowableException(e);
        }
    }

    @Override
    default String expected() {
        return "an object";
    }
}
