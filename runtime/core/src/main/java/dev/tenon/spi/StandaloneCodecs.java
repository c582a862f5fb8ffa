package dev.tenon.spi;

import dev.tenon.Naming;
import dev.tenon.internal.jackson.Libraries;
import dev.tenon.internal.jackson.Mappers;
import dev.tenon.spi.codec.CodecContext;
import java.util.List;
import java.util.Map;

/** The codecs' context, for code that has no server. */
public final class StandaloneCodecs {
    private StandaloneCodecs() {}

    /** Returns a context with the default naming, and no converter or mapper of an application's. */
    public static CodecContext context() {
        return new Mappers(Naming.SNAKE_CASE, Map.of(), List.of(), Libraries.NONE);
    }
}
