package dev.tenon.internal.bridge;

import dev.tenon.internal.json.Trees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A form for 2025-06-18, which has no titled choices and no multiple choice. The latter becomes a checkbox each. */
final class OldForm {
    private record Checkbox(String field, String choice) {}

    private final Map<String, Object> properties = new LinkedHashMap<>();
    private final Map<String, Checkbox> checkboxes = new LinkedHashMap<>();
    private final List<String> required;

    OldForm(Map<String, Object> schema) {
        required = Trees.texts(schema.get("required"));
        Map<String, Object> fields = Trees.members(schema.get("properties"));
        fields.forEach((name, value) -> {
            Map<String, Object> field = new LinkedHashMap<>(Trees.members(value));
            if ("array".equals(field.get("type"))) {
                addCheckboxes(name, field, fields.keySet());
                return;
            }
            if (field.containsKey("oneOf")) {
                Map<String, String> titles = titles(field);
                field.remove("oneOf");
                field.put("enum", List.copyOf(titles.keySet()));
                field.put("enumNames", List.copyOf(titles.values()));
            }
            properties.put(name, field);
        });
    }

    private void addCheckboxes(String name, Map<String, Object> field, Set<String> taken) {
        titles(Trees.members(field.get("items"))).forEach((choice, title) -> {
            String key = name + "." + choice;
            while (taken.contains(key) || properties.containsKey(key)) {
                key += "_";
            }
            checkboxes.put(key, new Checkbox(name, choice));
            properties.put(
                    key,
                    Trees.object(
                            "type",
                            "boolean",
                            "title",
                            field.getOrDefault("title", name) + ": " + title,
                            "description",
                            field.get("description"),
                            "default",
                            Trees.items(field.get("default")).contains(choice)));
        });
    }

    private static Map<String, String> titles(Map<String, Object> field) {
        Map<String, String> titles = new LinkedHashMap<>();
        Trees.texts(field.get("enum")).forEach(choice -> titles.put(choice, choice));
        for (Object titled : Trees.items(field.getOrDefault("oneOf", field.get("anyOf")))) {
            titles.put(Trees.text(titled, "const"), Trees.text(titled, "title"));
        }
        return titles;
    }

    Map<String, Object> schema() {
        return Trees.object(
                "type",
                "object",
                "properties",
                properties,
                "required",
                required.stream().filter(properties::containsKey).toList());
    }

    /** Returns the client's result as if it had been shown the original form. */
    Map<String, Object> restore(Map<String, Object> result) {
        if (!(result.getOrDefault("content", Map.of()) instanceof Map)) {
            return result;
        }
        Map<String, Object> content = new LinkedHashMap<>(Trees.members(result.get("content")));
        Map<String, List<Object>> chosen = new LinkedHashMap<>();
        checkboxes.forEach((key, box) -> {
            Object ticked =
                    content.getOrDefault(key, Trees.members(properties.get(key)).get("default"));
            content.remove(key);
            List<Object> choices = chosen.computeIfAbsent(box.field(), field -> new ArrayList<>());
            if (ticked != null && !ticked.equals(false)) {
                // What is neither true nor false stays as it is, and so fails the form's check.
                choices.add(ticked.equals(true) ? box.choice() : List.of(ticked));
            }
        });
        content.putAll(chosen);
        return Trees.object("action", result.get("action"), "content", content);
    }
}
