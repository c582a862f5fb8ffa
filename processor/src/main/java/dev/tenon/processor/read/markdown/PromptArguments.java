package dev.tenon.processor.read.markdown;

import dev.tenon.processor.model.Feature;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The arguments of one prompt file: those that it declares, and then those that its text turns out to have. */
final class PromptArguments {
    private final Map<String, Feature.PromptFile.Input> inputs = new LinkedHashMap<>();
    private final Set<String> declared;
    private final Set<String> used = new HashSet<>();

    PromptArguments(List<Feature.PromptFile.Input> declarations) {
        declarations.forEach(argument -> inputs.put(argument.name(), argument));
        declared = new LinkedHashSet<>(inputs.keySet());
    }

    Set<String> declared() {
        return declared;
    }

    /** Notes a use. A later one may add the description or the default that an earlier one lacked. */
    void use(String name, String description, @Nullable String defaultText) {
        used.add(name);
        inputs.merge(
                name,
                new Feature.PromptFile.Input(name, description, defaultText),
                (known, found) -> new Feature.PromptFile.Input(
                        name,
                        known.description().isEmpty() ? description : known.description(),
                        known.defaultText() != null || declared.contains(name) ? known.defaultText() : defaultText));
    }

    /** Unlike {@link #use}, this also holds for a declared argument. */
    void makeOptional(String name) {
        inputs.computeIfPresent(name, (any, known) -> new Feature.PromptFile.Input(name, known.description(), ""));
    }

    List<String> unused() {
        return declared.stream().filter(name -> !used.contains(name)).toList();
    }

    List<Feature.PromptFile.Input> all() {
        return List.copyOf(inputs.values());
    }
}
