package dev.tenon.cli.internal.contract;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Compares two contracts, feature by feature. */
final class ContractChanges {
    private final JsonNode before;
    private final JsonNode after;
    private final List<String> breaks = new ArrayList<>();

    private ContractChanges(JsonNode before, JsonNode after) {
        this.before = before;
        this.after = after;
    }

    /** Returns a line for each change that would break a caller who relies on the earlier contract. */
    static List<String> breaking(JsonNode before, JsonNode after) {
        ContractChanges changes = new ContractChanges(before, after);
        changes.compare("tool", "name", "tools");
        changes.compare("prompt", "name", "prompts");
        changes.compare("resource", "uri", "resources", "resourceTemplates");
        changes.compare("skill", "uri", "skills");
        return changes.breaks;
    }

    private void compare(String kind, String key, String... lists) {
        Map<String, JsonNode> earlier = index(before, key, lists);
        Map<String, JsonNode> later = index(after, key, lists);
        earlier.forEach((identity, old) -> {
            String label = kind + " " + nameOf(old, key);
            JsonNode now = later.get(identity);
            if (now == null) {
                breaks.add(label
                        + later.entrySet().stream()
                                .filter(added -> !earlier.containsKey(added.getKey())
                                        && descriptionOf(added.getValue()).equals(descriptionOf(old)))
                                .findFirst()
                                .map(added -> ": renamed to " + nameOf(added.getValue(), key))
                                .orElse(": removed"));
            } else {
                JsonNode oldRules = before.path("enforced").path(label);
                JsonNode newRules = after.path("enforced").path(kind + " " + nameOf(now, key));
                compare(old, oldRules, now, newRules, problem -> breaks.add(label + ": " + problem));
            }
        });
    }

    private static void compare(
            JsonNode old, JsonNode oldRules, JsonNode now, JsonNode newRules, Consumer<String> report) {
        JsonNode oldInput = overlay(old.path("inputSchema"), oldRules.path("input"));
        JsonNode newInput = overlay(now.path("inputSchema"), newRules.path("input"));
        SchemaChanges.ofInput(oldInput, withPathVariablesAsIn(old, now, newInput), report);
        if (old.has("outputSchema") != now.has("outputSchema")) {
            report.accept(
                    old.has("outputSchema")
                            ? "the result is no longer structured"
                            : "the result changed from text to JSON");
        } else {
            SchemaChanges.ofOutput(
                    overlay(old.path("outputSchema"), oldRules.path("output")),
                    overlay(now.path("outputSchema"), newRules.path("output")),
                    report);
        }
        if (!old.path("mimeType").equals(now.path("mimeType"))) {
            report.accept("the media type changed from " + old.path("mimeType").asString("none") + " to "
                    + now.path("mimeType").asString("none"));
        }
        List<String> files = now.path("resources").findValuesAsString("uri");
        old.path("resources").findValuesAsString("uri").stream()
                .filter(file -> !files.contains(file))
                .forEach(file -> report.accept("the file " + file + " is gone"));
        addedScopes(newRules.path("scopes"), oldRules.path("scopes"))
                .forEach(scope -> report.accept("now needs the scope " + scope));
        UnaryOperator<String> oldName = earlierVariableNames(old, now);
        newRules.path("completionScopes").forEachEntry((argument, scopes) -> {
            String earlier = oldName.apply(argument);
            // Nobody completed an argument that is new, and a scope of the whole feature is reported above.
            if (oldInput.path("properties").has(earlier)) {
                addedScopes(
                                scopes,
                                oldRules.path("completionScopes").path(earlier),
                                oldRules.path("scopes"),
                                newRules.path("scopes"))
                        .forEach(scope -> report.accept("completing " + earlier + " now needs the scope " + scope));
            }
        });
    }

    private static JsonNode descriptionOf(JsonNode entry) {
        return (entry.has("frontmatter") ? entry.get("frontmatter") : entry).path("description");
    }

    private static List<String> addedScopes(JsonNode needed, JsonNode... known) {
        List<JsonNode> held = Stream.of(known).flatMap(JsonNode::valueStream).toList();
        return needed.valueStream()
                .filter(scope -> !held.contains(scope))
                .map(JsonNode::asString)
                .toList();
    }

    private static Map<String, JsonNode> index(JsonNode contract, String key, String... lists) {
        Map<String, JsonNode> entries = new LinkedHashMap<>();
        for (String list : lists) {
            contract.path(list)
                    .forEach(entry -> entries.putIfAbsent(identity(nameOf(entry, key), entries.keySet()), entry));
        }
        return entries;
    }

    /** A URI does not show its path variables' names, and its query is optional. */
    private static String identity(String name, Set<String> taken) {
        String shape = name.replaceAll("\\{\\?[^}]*}", "").replaceAll("\\{(\\+?)\\w+}", "{$1}");
        return taken.contains(shape) ? name : shape;
    }

    private static String nameOf(JsonNode entry, String key) {
        return entry.path(entry.has("uriTemplate") ? "uriTemplate" : key).asString("");
    }

    /** Gives a template's path variables the names they had, as renaming one changes no URI. */
    private static JsonNode withPathVariablesAsIn(JsonNode old, JsonNode now, JsonNode input) {
        if (pathVariables(old).equals(pathVariables(now))) {
            return input;
        }
        UnaryOperator<String> rename = earlierVariableNames(old, now);
        ObjectNode renamed = (ObjectNode) input.deepCopy();
        ObjectNode properties = renamed.putObject("properties");
        input.path("properties").forEachEntry((name, schema) -> properties.set(rename.apply(name), schema));
        input.path("required")
                .valueStream()
                .map(JsonNode::asString)
                .map(rename)
                .forEach(renamed.putArray("required")::add);
        return renamed;
    }

    private static UnaryOperator<String> earlierVariableNames(JsonNode old, JsonNode now) {
        List<String> oldNames = pathVariables(old);
        List<String> newNames = pathVariables(now);
        return name -> newNames.contains(name) ? oldNames.get(newNames.indexOf(name)) : name;
    }

    private static List<String> pathVariables(JsonNode entry) {
        return Pattern.compile("\\{\\+?(\\w+)}")
                .matcher(entry.path("uriTemplate").asString(""))
                .results()
                .map(each -> each.group(1))
                .toList();
    }

    /** Adds to a listed schema the rules that the server enforces beyond it. */
    private static JsonNode overlay(JsonNode listed, JsonNode rules) {
        if (listed.isArray() && rules.isArray()) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(IntStream.range(0, Math.max(listed.size(), rules.size()))
                            .mapToObj(i -> overlay(listed.path(i), rules.path(i)))
                            .toList());
        }
        if (!(listed instanceof ObjectNode object) || !rules.isObject()) {
            return rules.isMissingNode() ? listed : rules;
        }
        ObjectNode merged = object.deepCopy();
        rules.forEachEntry((name, rule) -> merged.set(name, overlay(listed.path(name), rule)));
        return merged;
    }
}
