package dev.tenon.processor.model;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.report.Site;
import org.jspecify.annotations.Nullable;

/**
 * A named value: a method's parameter, a record's component or a bean's property.
 *
 * @param name the name on the wire
 * @param description empty when there is none
 * @param title the label in a form, or empty
 * @param header the HTTP header that mirrors it, or empty
 * @param defaultText the default as the user wrote it
 */
public record Property(
        String name,
        String javaName,
        TypeName javaType,
        ValueType type,
        String description,
        String title,
        String header,
        @Nullable String defaultText,
        Site site) {
    public boolean isRequired() {
        return defaultText == null && !(type instanceof ValueType.Maybe);
    }

    public Property renamed(String newName) {
        return new Property(newName, javaName, javaType, type, description, title, header, defaultText, site);
    }
}
