package dev.tenon.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An array that {@link Trees#write} copies as it is, and that is parsed only if somebody reads it. */
public final class RawArray extends AbstractList<Object> {
    private final byte[] utf8;
    private @Nullable List<?> items;

    /** Takes over the bytes of a compact JSON array. */
    public RawArray(byte[] utf8) {
        this.utf8 = utf8;
    }

    byte[] utf8() {
        return utf8;
    }

    @Override
    public Object get(int index) {
        return items().get(index);
    }

    @Override
    public int size() {
        return items().size();
    }

    private synchronized List<?> items() {
        if (items == null) {
            items = Trees.items(Json.parse(new String(utf8, UTF_8)));
        }
        return items;
    }
}
