package dev.tenon.internal.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.internal.engine.Engine;
import dev.tenon.internal.json.Json;
import dev.tenon.internal.json.Trees;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;

/**
 * A message or batch as it was read.
 *
 * @param json the tree, if it could be parsed
 * @param fault why it could not
 * @param faultyId the id to answer the fault with, if one could be found
 */
public record Incoming(
        @Nullable Object json,
        @Nullable JSONRPCError fault,
        @Nullable Object faultyId) {
    public static Incoming parse(ByteBuffer bytes) {
        try {
            return new Incoming(Json.parse(UTF_8.newDecoder().decode(bytes.duplicate())), null, null);
        } catch (CharacterCodingException e) {
            return faulty(idOf(bytes), ErrorCodes.PARSE_ERROR, "The message is not valid UTF-8");
        } catch (StreamConstraintsException e) {
            // Jackson names the limit, and then the method that returns it.
            return faulty(
                    idOf(bytes),
                    ErrorCodes.INVALID_REQUEST,
                    e.getOriginalMessage().replaceFirst(", from `.*`", ""));
        } catch (JacksonException e) {
            return faulty(null, ErrorCodes.PARSE_ERROR, "The message is not valid JSON");
        } catch (OutOfMemoryError e) {
            return faulty(idOf(bytes), ErrorCodes.INTERNAL_ERROR, "The message does not fit in memory");
        }
    }

    /** The members of a single message. A batch has none. */
    public Map<String, Object> members() {
        return Trees.members(json);
    }

    public Map<String, Object> params() {
        return Trees.members(members().get("params"));
    }

    /** Whether this is a single request of the newest revision. */
    public boolean namesRevision() {
        return Engine.namesRevision(Trees.members(params().get("_meta")));
    }

    /** Whether any of its requests runs the user's code. */
    public boolean hasCalls() {
        for (Object message : json instanceof List<?> batch ? batch : Collections.singletonList(json)) {
            if (Trees.members(message).get("method") instanceof String method && Engine.runsUserCode(method)) {
                return true;
            }
        }
        return false;
    }

    private static Incoming faulty(@Nullable Object id, int code, String text) {
        return new Incoming(null, new JSONRPCError(code, text), id);
    }

    private static @Nullable Object idOf(ByteBuffer bytes) {
        return new Envelope().add(bytes).id();
    }
}
