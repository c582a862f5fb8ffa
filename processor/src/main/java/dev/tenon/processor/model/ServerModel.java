package dev.tenon.processor.model;

import com.palantir.javapoet.ClassName;
import dev.tenon.Naming;
import dev.tenon.processor.report.Site;
import dev.tenon.spi.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A whole server.
 *
 * @param presentation the title, description, website and icons that were given
 * @param classes the root class and then those it includes, leaving out any with nothing to serve
 * @param settingFields the root class's static fields that hold a {@code Setting}
 */
public record ServerModel(
        ClassName root,
        String name,
        String version,
        String instructions,
        JsonObject presentation,
        int cacheSeconds,
        CallBounds bounds,
        List<String> ignoredArguments,
        Naming naming,
        List<ServedClass> classes,
        ProjectFiles files,
        List<Form> forms,
        List<String> settingFields,
        Site site) {
    /** The generated entry point: {@code ZonesMcp} for {@code Zones}, and {@code OuterZonesMcp} for a nested class. */
    public ClassName generated() {
        return ClassName.get(root.packageName(), String.join("", root.simpleNames()) + "Mcp");
    }

    public ClassName builder() {
        return generated().nestedClass("Builder");
    }

    public List<TypeTable> typeTables() {
        Map<String, TypeTable> byPackage = new TreeMap<>();
        classes.forEach(served -> byPackage.put(served.types().packageName(), served.types()));
        forms.forEach(form -> byPackage.put(form.types().packageName(), form.types()));
        return List.copyOf(byPackage.values());
    }

    /** The forms by package. Each group has handlers of its own, which follow those of the classes in this order. */
    public Map<String, List<Form>> formsByPackage() {
        return forms.stream()
                .collect(Collectors.groupingBy(form -> form.types().packageName(), TreeMap::new, Collectors.toList()));
    }

    /** The prompts and resources. */
    public Stream<Feature> completable() {
        return Stream.concat(
                classes.stream()
                        .flatMap(served ->
                                Stream.<Feature>concat(served.prompts().stream(), served.resources().stream())),
                files.prompts().stream());
    }
}
