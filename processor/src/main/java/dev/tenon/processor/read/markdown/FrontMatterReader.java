package dev.tenon.processor.read.markdown;

import dev.tenon.processor.model.Feature;
import dev.tenon.processor.model.Scopes;
import dev.tenon.processor.read.files.FileReport;
import dev.tenon.processor.report.Rule;
import dev.tenon.spi.text.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * Reads front matter key by key. Files written for other hosts are often not valid YAML as a whole, so only {@code
 * arguments} and {@code scopes} have to be, and keys that Tenon does not use are never parsed.
 */
final class FrontMatterReader {
    private static final Pattern KEY = Pattern.compile("[\"']?([\\p{L}\\d_$][^:\"']*?)[\"']?\\h*:(.*)", Pattern.DOTALL);
    private static final Pattern FIRST_KEY = Pattern.compile("\\h*[\"']?[\\p{L}\\d_$.-]+[\"']?\\h*:");

    /** Text that was copied from a page has no-break spaces, which YAML does not take for spaces. */
    private static final Pattern SPACES_OF_SYNTAX = Pattern.compile("^[\\h-]*(?:[^:\"']*:\\h*)?|\\h+$");

    /** A number after the sign, as in "Fixes #12", begins no comment that anyone meant. */
    private static final Pattern COMMENT = Pattern.compile("(?m)\\h#(?!\\d).*$");

    private static final Pattern BLANK = Pattern.compile("\\{\\{\\w+}}");

    private static final Set<String> USED_KEYS = Set.of("title", "description", "argument-hint", "arguments", "scopes");
    private static final Set<String> NO_VALUE = Set.of("", "~", "null");
    private static final List<String> ARGUMENT_KEYS = List.of("name", "description", "required", "default");

    /** A top-level key's value, with the lines that continue it. */
    private record Entry(int line, StringBuilder value) {}

    private final FileReport report;
    private final Map<String, Entry> entries = new HashMap<>();
    private final Map<String, Feature.PromptFile.Input> arguments = new LinkedHashMap<>();
    private final Set<String> dollarNames = new HashSet<>();

    FrontMatterReader(FileReport report) {
        this.report = report;
    }

    /** Whether the lines after a file's opening dashes are front matter, and not prose below a horizontal rule. */
    static boolean isFrontMatter(List<String> lines) {
        List<String> content = lines.stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
        return content.isEmpty()
                || FIRST_KEY.matcher(content.get(0)).lookingAt()
                || content.stream()
                        .map(KEY::matcher)
                        .anyMatch(key ->
                                key.matches() && USED_KEYS.contains(key.group(1).toLowerCase(Locale.ROOT)));
    }

    FrontMatter read(List<String> lines, int firstLine) {
        Entry current = null;
        boolean used = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = SPACES_OF_SYNTAX
                    .matcher(lines.get(i))
                    .replaceAll(
                            spaces -> Matcher.quoteReplacement(spaces.group().replaceAll("[\\h&&[^\\t]]", " ")));
            Matcher key = KEY.matcher(line);
            if (key.matches()) {
                String name = key.group(1).toLowerCase(Locale.ROOT);
                current = new Entry(firstLine + i, new StringBuilder(key.group(2)));
                used = USED_KEYS.contains(name);
                if (entries.put(name, current) != null && used) {
                    bad(firstLine + i, "gives " + name + " a second time. Keep one.");
                }
            } else if (line.isBlank() || line.startsWith("#")) {
                Optional.ofNullable(current).ifPresent(entry -> entry.value().append('\n'));
            } else if (current != null
                    && (!used || Character.isWhitespace(line.charAt(0)) || "-]}".indexOf(line.charAt(0)) >= 0)) {
                current.value().append('\n').append(line);
            } else {
                bad(
                        firstLine + i,
                        "is in the front matter but is not a key: value line. Indent it, or move it below the closing ---.");
            }
        }
        Entry declared = entries.get("arguments");
        FrontMatter.Mode mode = declared == null ? FrontMatter.Mode.INFERRED : readArguments(declared);
        return new FrontMatter(
                text("title"),
                text("description"),
                text("argument-hint"),
                scopes(),
                mode,
                List.copyOf(arguments.values()),
                Set.copyOf(dollarNames),
                BLANK.matcher(text("name")).matches());
    }

    /** A quoted or block value is read as YAML where it is valid; anything else is the text as it stands. */
    private String text(String key) {
        Entry entry = entries.get(key);
        String written = entry == null ? "" : entry.value().toString().strip();
        String plain = COMMENT.matcher(" " + written).replaceAll("").strip().replaceAll("\\s*\n\\s*", " ");
        if (entry == null || written.isEmpty() || "\"'|>".indexOf(written.charAt(0)) < 0) {
            return NO_VALUE.contains(plain) ? "" : plain;
        }
        try {
            return parse(entry) instanceof ScalarNode scalar ? scalar.getValue().strip() : plain;
        } catch (YamlEngineException notYaml) {
            return plain;
        }
    }

    /** A value that cannot be read is an error, because passing over it would leave the prompt open to every caller. */
    private List<String> scopes() {
        Entry entry = entries.get("scopes");
        if (entry == null) {
            return List.of();
        }
        String advice = " Write scopes: [notes:read, notes:write], or rename the key if it does not mean OAuth scopes.";
        Node value;
        try {
            value = parse(entry);
        } catch (YamlEngineException notYaml) {
            bad(entry.line(), "has scopes that are not valid YAML." + advice);
            return List.of();
        }
        if (value instanceof ScalarNode scalar && scalar.isPlain() && NO_VALUE.contains(scalar.getValue())) {
            return List.of();
        }
        List<String> scopes = new ArrayList<>();
        for (Node item : value instanceof SequenceNode list ? list.getValue() : List.of(value)) {
            int line = line(entry, item.getStartMark());
            if (!(item instanceof ScalarNode scope)) {
                bad(line, "has scopes that are not a list of names." + advice);
            } else if (Scopes.isValid(scope.getValue())) {
                scopes.add(scope.getValue());
            } else {
                bad(line, "has \"" + scope.getValue() + "\", which is not one OAuth scope." + advice);
            }
        }
        return scopes;
    }

    private static Node parse(Entry entry) {
        Node document = new Compose(LoadSettings.builder().build())
                .composeString("key: " + entry.value())
                .orElseThrow();
        return ((MappingNode) document).getValue().get(0).getValueNode();
    }

    private FrontMatter.Mode readArguments(Entry entry) {
        Node list;
        try {
            list = parse(entry);
        } catch (YamlEngineException e) {
            Optional<Mark> mark =
                    e instanceof MarkedYamlEngineException marked ? marked.getProblemMark() : Optional.empty();
            String problem = e instanceof MarkedYamlEngineException marked ? marked.getProblem() : e.getMessage();
            bad(
                    line(entry, mark),
                    "has arguments that are not valid YAML: " + problem
                            + ". Indent with spaces, and put quotes around text that holds a colon.");
            return FrontMatter.Mode.INFERRED;
        }
        if (list instanceof ScalarNode scalar) {
            if (scalar.getValue().equalsIgnoreCase("none")) {
                return FrontMatter.Mode.VERBATIM;
            }
            Pattern.compile("[\\s,]+")
                    .splitAsStream(scalar.getValue())
                    .filter(name -> !name.isEmpty())
                    .forEach(name -> declareBare(name, entry.line()));
        } else if (list instanceof SequenceNode items) {
            items.getValue().forEach(item -> readArgument(item, entry));
        } else {
            bad(entry.line(), "has arguments that are not a list. Start each with a dash, as in - name: city.");
            return FrontMatter.Mode.INFERRED;
        }
        // Claude Code's $ARGUMENTS needs no declaration, and a file that lists only that declares nothing.
        return arguments.isEmpty() && entry.value().indexOf("$ARGUMENTS") >= 0
                ? FrontMatter.Mode.INFERRED
                : FrontMatter.Mode.DECLARED;
    }

    private void readArgument(Node item, Entry entry) {
        int line = line(entry, item.getStartMark());
        if (item instanceof ScalarNode name) {
            declareBare(name.getValue(), line);
            return;
        }
        Map<String, String> values = new HashMap<>();
        for (NodeTuple pair : item instanceof MappingNode mapping ? mapping.getValue() : List.<NodeTuple>of()) {
            String key = pair.getKeyNode() instanceof ScalarNode scalar
                    ? scalar.getValue().toLowerCase(Locale.ROOT)
                    : "";
            int keyLine = line(entry, pair.getKeyNode().getStartMark());
            if (!ARGUMENT_KEYS.contains(key)) {
                // Other hosts add keys of their own, but a slip in one of ours would go unseen.
                Spelling.nearest(key, ARGUMENT_KEYS)
                        .ifPresent(near ->
                                bad(keyLine, "gives an argument the key " + key + ". Did you mean " + near + "?"));
            } else if (pair.getValueNode() instanceof ScalarNode value) {
                values.put(key, value.isPlain() && NO_VALUE.contains(value.getValue()) ? "" : value.getValue());
            } else {
                bad(keyLine, "gives " + key + " a list or a map. Put the text in quotes.");
            }
        }
        String required = values.getOrDefault("required", values.containsKey("default") ? "false" : "true")
                .toLowerCase(Locale.ROOT);
        boolean optional = required.equals("false") || required.equals("no");
        if (!optional && !required.equals("true") && !required.equals("yes")) {
            bad(line, "has required: " + required + ". Write true or false.");
        } else if (!optional && values.containsKey("default")) {
            bad(line, "has an argument that is required and has a default. Keep one.");
        }
        String defaultText = optional ? values.getOrDefault("default", "") : null;
        declare(
                new Feature.PromptFile.Input(
                        values.getOrDefault("name", ""),
                        values.getOrDefault("description", "").strip(),
                        defaultText),
                line);
    }

    private void declareBare(String name, int line) {
        if (name.startsWith("$")) {
            dollarNames.add(name.substring(1));
        }
        declare(new Feature.PromptFile.Input(name, "", null), line);
    }

    /** Some files write a name as their text uses it, with a dollar sign. */
    private void declare(Feature.PromptFile.Input written, int line) {
        if (written.name().matches("\\$(ARGUMENTS|\\d)")) {
            return;
        }
        Feature.PromptFile.Input argument = new Feature.PromptFile.Input(
                written.name().replaceFirst("^\\$", ""), written.description(), written.defaultText());
        if (!Placeholders.isName(argument.name())) {
            bad(
                    line,
                    argument.name().isEmpty()
                            ? "has an argument without a name. Add name: and the placeholder's name."
                            : "names an argument \"" + argument.name()
                                    + "\". Use up to 64 ASCII letters, digits and _, starting with a letter.");
        } else if (arguments.putIfAbsent(argument.name(), argument) != null) {
            bad(line, "declares " + argument.name() + " a second time. Keep one.");
        }
    }

    private static int line(Entry entry, Optional<Mark> mark) {
        return entry.line() + mark.map(Mark::getLine).orElse(0);
    }

    private void bad(int line, String message) {
        report.add(Rule.BAD_FRONT_MATTER, line, message);
    }
}
