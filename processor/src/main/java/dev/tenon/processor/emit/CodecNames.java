package dev.tenon.processor.emit;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.NameAllocator;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.JavaTypes;
import dev.tenon.processor.model.TypeTable;
import dev.tenon.processor.model.ValueType;
import java.util.HashMap;
import java.util.Map;

/** Names the nested class of each type's codec. */
final class CodecNames {
    private final ClassName outer;
    private final Map<ValueType, ClassName> classes = new HashMap<>();

    CodecNames(ClassName outer, TypeTable table) {
        this.outer = outer;
        NameAllocator names = new NameAllocator();
        for (ValueType.Enumeration type : table.enums()) {
            classes.put(type, outer.nestedClass(names.newName(type.javaType().simpleName() + "Codec")));
        }
        for (ValueType.Reference type : table.definitions().keySet()) {
            String flat = JavaTypes.flatName(type.javaType());
            // A nested class's name becomes a file's name.
            String stem = flat.substring(0, Math.min(flat.length(), 80));
            classes.put(
                    type,
                    outer.nestedClass(
                            names.newName(stem + (type.direction() == Direction.INPUT ? "Decoder" : "Encoder"))));
        }
    }

    ClassName outer() {
        return outer;
    }

    ClassName classOf(ValueType type) {
        return requireNonNull(classes.get(type));
    }

    CodeBlock instanceOf(ValueType type) {
        return CodeBlock.of("$T.INSTANCE", classOf(type));
    }
}
