package dev.tenon.internal.mapper;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.internal.json.Json;
import dev.tenon.internal.json.Trees;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Maps the few records that every conversation needs by hand, and loads databind only on meeting another. */
public final class LeanMapper implements McpJsonMapper {
    public static final LeanMapper INSTANCE = new LeanMapper();

    private LeanMapper() {}

    @Override
    public <T> T readValue(String json, Class<T> type) throws IOException {
        return convertValue(parse(json), type);
    }

    @Override
    public <T> T readValue(byte[] json, Class<T> type) throws IOException {
        return readValue(new String(json, UTF_8), type);
    }

    @Override
    public <T> T readValue(String json, TypeRef<T> type) throws IOException {
        return convertValue(parse(json), type);
    }

    @Override
    public <T> T readValue(byte[] json, TypeRef<T> type) throws IOException {
        return readValue(new String(json, UTF_8), type);
    }

    @Override
    public <T> T convertValue(@Nullable Object value, Class<T> type) {
        Object record = value instanceof Map ? RecordReader.read(Trees.members(value), type) : null;
        return record != null ? type.cast(record) : Databind.MAPPER.convertValue(value, type);
    }

    @Override
    @SuppressWarnings("unchecked") // T is Map<String, Object>.
    public <T> T convertValue(@Nullable Object value, TypeRef<T> type) {
        Map<String, Object> tree = value != null && isTree(type) ? RecordWriter.write(value) : null;
        return tree != null ? (T) tree : Databind.convert(value, type);
    }

    @Override
    public String writeValueAsString(Object value) {
        return new String(writeValueAsBytes(value), UTF_8);
    }

    @Override
    public byte[] writeValueAsBytes(Object value) {
        return Trees.write(value, new ToTree());
    }

    private static boolean isTree(TypeRef<?> type) {
        return type.getType() instanceof ParameterizedType map
                && map.getRawType() == Map.class
                && map.getActualTypeArguments()[1] == Object.class;
    }

    private static @Nullable Object parse(String json) throws IOException {
        try {
            return Json.parse(json);
        } catch (JacksonException e) {
            throw new IOException(e);
        }
    }

    private static final class ToTree implements UnaryOperator<Object> {
        @Override
        public Object apply(Object record) {
            Map<String, Object> tree = RecordWriter.write(record);
            return tree != null ? tree : Databind.MAPPER.convertValue(record, Object.class);
        }
    }

    private static final class Databind {
        static final JsonMapper MAPPER = JsonMapper.builder()
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .build();

        static <T> T convert(@Nullable Object value, TypeRef<T> type) {
            return MAPPER.convertValue(value, MAPPER.constructType(type.getType()));
        }
    }
}
