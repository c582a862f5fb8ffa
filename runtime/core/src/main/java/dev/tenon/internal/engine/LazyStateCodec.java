package dev.tenon.internal.engine;

import dev.tenon.internal.mapper.LeanMapper;
import io.modelcontextprotocol.modern.server.HmacRequestStateCodec;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.RequestStateCodec;
import org.jspecify.annotations.Nullable;

/** The SDK's default codec, built at first use, because its random key loads the JDK's security providers. */
final class LazyStateCodec implements RequestStateCodec {
    @Override
    public String seal(McpRequestContext request, String state) {
        return Holder.CODEC.seal(request, state);
    }

    @Override
    public @Nullable String open(McpRequestContext request, String sealed) {
        return Holder.CODEC.open(request, sealed);
    }

    private static final class Holder {
        static final RequestStateCodec CODEC =
                HmacRequestStateCodec.builder().jsonMapper(LeanMapper.INSTANCE).build();
    }
}
