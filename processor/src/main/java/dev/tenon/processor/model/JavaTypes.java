package dev.tenon.processor.model;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;

/** Questions about Java types that both schemas and generated code ask. */
public final class JavaTypes {
    private JavaTypes() {}

    /** One word for a type: {@code PageOfItem} for {@code Page<Item>}. */
    public static String flatName(TypeName type) {
        if (type instanceof ParameterizedTypeName generic) {
            return generic.typeArguments().stream()
                    .map(JavaTypes::flatName)
                    .collect(joining("And", generic.rawType().simpleName() + "Of", ""));
        }
        if (type instanceof ArrayTypeName array) {
            return flatName(array.componentType()) + "Array";
        }
        if (type instanceof WildcardTypeName) {
            return flatName(withoutWildcard(type));
        }
        return type.box() instanceof ClassName name ? name.simpleName() : "Value";
    }

    public static TypeName withoutWildcard(TypeName type) {
        return type instanceof WildcardTypeName wildcard
                ? wildcard.upperBounds().get(0)
                : type;
    }

    public static TypeName erasure(TypeName type) {
        if (type instanceof ArrayTypeName array) {
            return ArrayTypeName.of(erasure(array.componentType()));
        }
        return type instanceof ParameterizedTypeName generic ? generic.rawType() : type;
    }

    /** The same class with any type argument left open, as {@code instanceof} and static calls name it. */
    public static ClassName rawClass(TypeName type) {
        return (ClassName) erasure(type);
    }
}
