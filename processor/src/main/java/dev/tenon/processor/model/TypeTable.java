package dev.tenon.processor.model;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Set;

/**
 * The records, beans, sealed types and enums that generated code in one package reads or writes.
 *
 * @param throwing the types with a constructor or accessor that declares exceptions
 * @param warnings the compiler warnings that using these types would raise, by their {@code @SuppressWarnings} names
 */
public record TypeTable(
        String packageName,
        Map<ValueType.Reference, Definition> definitions,
        Set<ValueType.Enumeration> enums,
        Set<ValueType.Reference> throwing,
        Set<String> warnings) {
    public Definition definition(ValueType.Reference reference) {
        return requireNonNull(definitions.get(reference), reference.identity());
    }

    /** The definition of a type that is known to be a record or bean, such as a variant. */
    public Definition.Struct struct(ValueType.Reference reference) {
        return (Definition.Struct) definition(reference);
    }
}
