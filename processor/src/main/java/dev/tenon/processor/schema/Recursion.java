package dev.tenon.processor.schema;

import dev.tenon.processor.model.Definition;
import dev.tenon.processor.model.TypeTable;
import dev.tenon.processor.model.ValueType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the types that hold themselves. Only those go in {@code $defs}, which several hosts handle badly. */
final class Recursion {
    private final TypeTable table;
    private final Map<ValueType.Reference, Boolean> known = new HashMap<>();

    Recursion(TypeTable table) {
        this.table = table;
    }

    boolean isRecursive(ValueType.Reference type) {
        return known.computeIfAbsent(type, this::reachesItself);
    }

    private boolean reachesItself(ValueType.Reference start) {
        Set<ValueType.Reference> seen = new HashSet<>();
        Deque<ValueType.Reference> pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            heldBy(pending.pop()).filter(seen::add).forEach(pending::push);
        }
        return seen.contains(start);
    }

    /** Variants are always written inside their union, so what they hold counts as the union's. */
    private Stream<ValueType.Reference> heldBy(ValueType.Reference type) {
        if (table.definition(type) instanceof Definition.Union union) {
            return union.variants().stream().flatMap(variant -> heldBy(variant.type()));
        }
        return table.struct(type).properties().stream().flatMap(property -> innermost(property.type()));
    }

    private static Stream<ValueType.Reference> innermost(ValueType type) {
        if (type.core() instanceof ValueType.Sequence sequence) {
            return innermost(sequence.element());
        }
        if (type.core() instanceof ValueType.Dictionary dictionary) {
            return innermost(dictionary.value());
        }
        return type.core() instanceof ValueType.Reference reference ? Stream.of(reference) : Stream.empty();
    }
}
