package dev.tenon.internal.question;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.internal.mapper.LeanMapper;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.server.HmacRequestStateCodec;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.RequestStateCodec;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Signs the state between rounds for one caller. It is built at first use, which loads the JDK's security providers. */
public final class StateCodec implements RequestStateCodec {
    public static final String KEY_VARIABLE = "MCP_STATE_KEY";
    public static final int MIN_KEY_LENGTH = 32;

    /** How long the user has to answer. */
    public static final Duration LIFETIME = Duration.ofMinutes(30);

    private final Function<McpTransportContext, String> caller;
    private @Nullable RequestStateCodec codec;

    public StateCodec(Function<McpTransportContext, String> caller) {
        this.caller = caller;
    }

    /** The key that replicas share, or "" if each is to make its own. */
    public static String sharedKey() {
        return requireNonNullElse(System.getenv(KEY_VARIABLE), "").strip();
    }

    @Override
    public String seal(McpRequestContext request, String state) {
        return codec().seal(request, state);
    }

    @Override
    public @Nullable String open(McpRequestContext request, String sealed) {
        return codec().open(request, sealed);
    }

    private synchronized RequestStateCodec codec() {
        if (codec == null) {
            byte[] key = sharedKey().getBytes(UTF_8);
            if (key.length == 0) {
                key = new byte[MIN_KEY_LENGTH];
                new SecureRandom().nextBytes(key);
            }
            codec = HmacRequestStateCodec.builder()
                    .key(key)
                    .ttl(LIFETIME)
                    .principalExtractor(caller)
                    .jsonMapper(LeanMapper.INSTANCE)
                    .build();
        }
        return codec;
    }
}
