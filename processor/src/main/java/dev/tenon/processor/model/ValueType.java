package dev.tenon.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.util.List;

/** A type that can travel as JSON. A new kind does not compile until every {@link Visitor} handles it. */
public sealed interface ValueType {
    <R> R accept(Visitor<R> visitor);

    /** This type without its constraints and its optionality. */
    default ValueType core() {
        return this;
    }

    /** This type without its optionality, but with its constraints. */
    default ValueType present() {
        return this;
    }

    /** One method for each kind. */
    interface Visitor<R> {
        R scalar(Scalar type);

        R enumeration(Enumeration type);

        R sequence(Sequence type);

        R dictionary(Dictionary type);

        R freeForm(FreeForm type);

        R reference(Reference type);

        R maybe(Maybe type);

        R constrained(Constrained type);
    }

    /** A string, number or boolean; {@code quoted} when a number or boolean travels as a string. */
    record Scalar(ScalarKind kind, boolean quoted) implements ValueType {
        public String jsonType() {
            return quoted ? "string" : kind.jsonType();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.scalar(this);
        }
    }

    /** An enum. */
    record Enumeration(ClassName javaType, List<Constant> constants) implements ValueType {
        /** One constant, with its name on the wire and any title for forms. */
        public record Constant(String name, String javaName, String title, String description) {}

        public List<String> names() {
            return constants.stream().map(Constant::name).toList();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.enumeration(this);
        }
    }

    /** A collection or an array. */
    record Sequence(Sequence.Kind kind, ValueType element, TypeName javaType) implements ValueType {
        public enum Kind {
            LIST,
            SET,
            ARRAY
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.sequence(this);
        }
    }

    /** A map whose keys are strings or enum constants. */
    record Dictionary(ValueType key, ValueType value, TypeName javaType) implements ValueType {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.dictionary(this);
        }
    }

    /** JSON of no declared shape. */
    enum FreeForm implements ValueType {
        /** The values of a {@code Map<String, Object>}. */
        PLAIN,
        ANY_NODE,
        OBJECT_NODE,
        ARRAY_NODE;

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.freeForm(this);
        }
    }

    /** A record, bean or sealed type. Going through a {@link Definition} is what lets types be recursive. */
    record Reference(String identity, Direction direction, TypeName javaType) implements ValueType {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.reference(this);
        }
    }

    /** A value that may be absent. */
    record Maybe(Maybe.Kind kind, ValueType value, TypeName javaType) implements ValueType {
        public enum Kind {
            NULLABLE,
            OPTIONAL,
            OPTIONAL_INT,
            OPTIONAL_LONG,
            OPTIONAL_DOUBLE
        }

        @Override
        public ValueType core() {
            return value.core();
        }

        @Override
        public ValueType present() {
            return value;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.maybe(this);
        }
    }

    /** An input with constraints. */
    record Constrained(ValueType value, List<Constraint> constraints) implements ValueType {
        @Override
        public ValueType core() {
            return value;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.constrained(this);
        }
    }
}
