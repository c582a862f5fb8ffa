package dev.tenon.processor.schema;

import dev.tenon.processor.model.Constraint;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.ValueType;
import dev.tenon.processor.source.Names;
import java.util.ArrayList;
import java.util.List;

/** The schema keyword for each constraint. */
final class ConstraintKeywords {
    private ConstraintKeywords() {}

    static void addTo(JsonObject schema, ValueType.Constrained type, boolean exact) {
        boolean isString = "string".equals(schema.get("type"));
        List<JsonObject> furtherPatterns = new ArrayList<>();
        for (Constraint constraint : type.constraints()) {
            if (constraint instanceof Constraint.Bound bound) {
                // No keyword bounds a number that travels as a string; its description does.
                if (exact || !isString) {
                    String keyword = bound.lower() ? "minimum" : "maximum";
                    schema.set(bound.inclusive() ? keyword : "exclusive" + Names.capitalized(keyword), bound.limit());
                }
            } else if (constraint instanceof Constraint.Size size) {
                String measure =
                        isString ? "Length" : type.value() instanceof ValueType.Sequence ? "Items" : "Properties";
                schema.set((size.lower() ? "min" : "max") + measure, limit(size, type.value()));
            } else if (constraint instanceof Constraint.Match match) {
                if (schema.putIfAbsent("pattern", match.schemaPattern()) != null) {
                    furtherPatterns.add(JsonObject.ofType("string").set("pattern", match.schemaPattern()));
                }
            } else if (constraint instanceof Constraint.Is is) {
                schema.set("enum", List.of(isString ? String.valueOf(is.value()) : is.value()));
            }
        }
        schema.setUnlessEmpty("allOf", furtherPatterns);
    }

    private static long limit(Constraint.Size size, ValueType type) {
        boolean base64 = type instanceof ValueType.Scalar scalar && scalar.kind() == ScalarKind.BYTES;
        return base64 ? (size.limit() + 2L) / 3 * 4 : size.limit();
    }
}
