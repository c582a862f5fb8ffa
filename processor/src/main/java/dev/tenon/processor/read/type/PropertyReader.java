package dev.tenon.processor.read.type;

import dev.tenon.McpParam;
import dev.tenon.McpTitle;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.Names;
import dev.tenon.processor.source.Reading;
import dev.tenon.processor.source.TypeUse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads what parameters, record components and bean properties have in common: name, description, default and type. */
public final class PropertyReader {
    private static final Pattern PORTABLE_NAME = Pattern.compile("[A-Za-z0-9_.-]{1,64}");

    private final Reading reading;
    private final Faults faults;
    private final TypeReader types;

    PropertyReader(Reading reading, Faults faults, TypeReader types) {
        this.reading = reading;
        this.faults = faults;
        this.types = types;
    }

    /** Whether every host accepts this as the name of an input. */
    static boolean isPortableName(String name) {
        return PORTABLE_NAME.matcher(name).matches();
    }

    static String titleOf(List<AnnotationUse> annotations) {
        return AnnotationUse.find(annotations, McpTitle.class.getName())
                .flatMap(title -> title.text("value"))
                .orElse("");
    }

    /** The name on the wire. */
    public static String nameOf(String javaName, TypeUse use) {
        return use.annotation(McpParam.class.getName())
                .flatMap(param -> param.text("name"))
                .or(() -> JacksonAnnotations.name(use.annotations()))
                .orElseGet(() -> Names.snakeCase(javaName));
    }

    /**
     * Reads one property.
     *
     * @param owner the position of what holds the property, pointing at the property's declaration
     */
    public Optional<Property> read(String javaName, TypeUse use, String javadoc, Position owner) {
        Optional<AnnotationUse> param = use.annotation(McpParam.class.getName());
        String name = nameOf(javaName, use);
        Position at = owner.step("." + name);
        if (at.isInput() && !isPortableName(name)) {
            faults.add(
                    Rule.BAD_NAME,
                    at,
                    param.map(each -> each.site("name")).orElse(at.site()),
                    "hosts reject this name. Use up to 64 ASCII letters, digits and _, or set @McpParam(name = ...).");
        }
        JacksonAnnotations.checkProperty(use.annotations(), at, faults);
        String description = param.flatMap(each -> each.text("description"))
                .or(() ->
                        use.annotation(JacksonAnnotations.PROPERTY_DESCRIPTION).flatMap(each -> each.text("value")))
                .orElse(javadoc);
        String header = param.flatMap(each -> each.text("header")).orElse("");
        if (!header.isEmpty() && at.isInput() && !owner.isTool()) {
            faults.add(
                    Rule.BAD_HEADER,
                    at,
                    param.orElseThrow().site("header"),
                    "only a tool's own parameter can go in a header. Remove header.");
        }
        Optional<AnnotationUse> defaulted =
                param.filter(each -> at.isInput() && each.values().containsKey("defaultValue"));
        String defaultText = defaulted
                .flatMap(each -> each.value("defaultValue", String.class))
                .orElse(null);
        Site site = reading.narrowest(
                defaulted.map(each -> each.site("defaultValue")).orElse(at.site()), at.site());
        for (AnnotationUse annotation : use.annotations()) {
            if (annotation.hasUnresolvedValue()) {
                faults.add(
                        Rule.UNRESOLVED_TYPE,
                        at,
                        annotation.site(),
                        "@" + annotation.simpleName() + " uses a constant that was not found. Check the import.");
                return Optional.empty();
            }
        }
        return types.read(use, at)
                .map(type -> new Property(
                        name,
                        javaName,
                        use.javaType(),
                        type,
                        description,
                        titleOf(use.annotations()),
                        header,
                        defaultText,
                        site));
    }

    public void checkDistinct(List<Property> properties) {
        Map<String, Property> byName = new HashMap<>();
        for (Property property : properties) {
            Property earlier = byName.putIfAbsent(property.name(), property);
            if (earlier != null) {
                reading.report(
                        Rule.DUPLICATE_NAME,
                        Site.of(property.site().element()),
                        earlier.javaName() + " and " + property.javaName() + " are both named " + property.name()
                                + " on the wire. Rename one.");
            }
        }
    }
}
