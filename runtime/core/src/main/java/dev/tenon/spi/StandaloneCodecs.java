package dev.tenon.spi;

import dev.tenon.internal.jackson.Mappers;
import dev.tenon.spi.codec.CodecContext;

/** The codecs' context, for code that has no server. */
public final class StandaloneCodecs {
    private StandaloneCodecs() {}

    /** Returns a context with the default naming, and no converter or mapper of an application's. */
    public static CodecContext context() {
        return Mappers.standard();
    }
}
