package dev.tenon.processor.model;

import com.palantir.javapoet.ClassName;
import dev.tenon.processor.report.Site;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A whole server.
 *
 * @param classes the root class and then those it includes, leaving out any with nothing to serve
 */
public record ServerModel(
        ClassName root,
        String name,
        String version,
        String instructions,
        List<ServedClass> classes,
        List<Feature.PromptFile> promptFiles,
        Site site) {
    /** The generated entry point: {@code ZonesMcp} for {@code Zones}, and {@code OuterZonesMcp} for a nested class. */
    public ClassName generated() {
        return ClassName.get(root.packageName(), String.join("", root.simpleNames()) + "Mcp");
    }

    public List<TypeTable> typeTables() {
        Map<String, TypeTable> byPackage = new TreeMap<>();
        classes.forEach(served -> byPackage.put(served.types().packageName(), served.types()));
        return List.copyOf(byPackage.values());
    }
}
