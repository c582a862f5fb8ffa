package dev.tenon.processor.model;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.TypeName;
import org.jspecify.annotations.Nullable;

/**
 * What a method returns.
 *
 * @param timing whether it comes at once, or in what
 * @param absence how the method says "not found", if it can
 * @param javaType the declared type, inside any stage
 * @param data the value's type, for the shapes that are plain data
 * @param withExtras whether the value comes inside a {@code StructuredResult}
 */
public record Result(
        Timing timing,
        ValueType.Maybe.@Nullable Kind absence,
        TypeName javaType,
        Shape shape,
        @Nullable ValueType data,
        boolean withExtras) {
    public enum Timing {
        NOW,
        STAGE,
        MONO,
        /** Mutiny's, as Quarkus uses it. */
        UNI
    }

    /** How the value reaches the wire. */
    public enum Shape {
        NOTHING,
        /** A scalar or an enum. */
        TEXT,
        /** A record or a bean. */
        OBJECT,
        /** Any other data. */
        OTHER_JSON,
        /** Data whose JSON is known only once it is written. */
        ANY,
        /** The same, or null for an action that is done, as the {@code CompletableFuture<?>} of a task gives. */
        ANY_OR_NOTHING,
        /** One of the API's own types, such as {@code Content}. */
        READY,
        READY_LIST,
        /** The whole result, such as a {@code ToolResult}. */
        WHOLE,
        /** Another framework's form of the whole result, or of its parts. */
        FOREIGN
    }

    public ValueType requireData() {
        return requireNonNull(data);
    }

    /** Whether a tool with this result has an output schema. */
    public boolean hasSchema() {
        return shape == Shape.OBJECT || shape == Shape.OTHER_JSON;
    }

    public boolean isBinary() {
        return data instanceof ValueType.Scalar scalar && scalar.kind() == ScalarKind.BYTES;
    }
}
