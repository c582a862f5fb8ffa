package dev.tenon.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;

/** What generated code passes for one parameter of a user's method or constructor. */
public sealed interface Argument {
    /** A value from the client. */
    record Given(Property property) implements Argument {}

    /** The call's {@code McpContext}. */
    record Context() implements Argument {}

    /** Null or zero, for a parameter marked {@code @JsonIgnore}. */
    record Ignored(TypeName javaType) implements Argument {}

    static List<Property> properties(List<Argument> arguments) {
        return arguments.stream()
                .filter(Given.class::isInstance)
                .map(argument -> ((Given) argument).property())
                .toList();
    }
}
