package dev.tenon.spi.codec;

import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** What the codecs of one server share: the way to Jackson, for the values that generated code does not handle. */
public interface CodecContext {
    /**
     * Has Jackson write a value.
     *
     * @param declared the type that the value was declared with, or {@code Object}
     * @return JSON in UTF-8
     * @throws BadResult if it cannot be written
     */
    byte[] write(Object value, Type declared);

    /**
     * Has Jackson read a value from a tree of maps, lists and scalars.
     *
     * @throws BadInput if it does not fit the type
     */
    @Nullable
    Object read(Object json, Type type);

    /** As {@link #read}, but passes over unknown properties, as a test does that reads a result into a smaller type. */
    @Nullable
    Object readIgnoringUnknown(@Nullable Object json, Class<?> type);

    /** Returns the codecs for another framework's methods, which keep Java's names. */
    CodecContext keepingJavaNames();

    /** Whether the application gave a mapper, which may write any class in its own way. */
    boolean hasOwnMapper();

    /** Whether the application's mapper has a deserializer or a mix-in for the class, or reads other properties than a plain mapper. */
    boolean ownMapperReads(Class<?> type);

    /** Whether the application's mapper leaves this getter of the class out. */
    boolean ownMapperHides(Class<?> type, String getter);

    /** Returns the codec of the server's {@code @ToJson} method for this class, if it has one. */
    @Nullable
    Encoder<Object> converterOf(Class<?> type);

    /** The Jakarta validator that the application gave, if any. Its type is left out, since few servers have it. */
    @Nullable
    Object ownValidator();
}
