package dev.tenon.processor.read.skill;

import dev.tenon.processor.read.files.FileReport;
import dev.tenon.processor.report.Rule;
import dev.tenon.spi.json.JsonObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.constructor.StandardConstructor;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/**
 * Reads a YAML 1.2 mapping as JSON. A host parses the same text itself, and refuses the skill if the two differ. So what JSON
 * cannot hold is an error, and what parsers disagree on is a warning.
 */
final class YamlAsJson {
    private static final LoadSettings SETTINGS =
            LoadSettings.builder().setSchema(new CoreSchema()).build();
    private static final long MAX_EXACT = 1L << 53;

    /** What a parser of YAML 1.1 reads otherwise: as a boolean, a date, or a number in another base. */
    private static final Pattern DIFFERS_IN_1_1 = Pattern.compile(
            "yes|Yes|YES|no|No|NO|on|On|ON|off|Off|OFF|\\d{4}-\\d\\d-\\d\\d([Tt ].*\\dZ?)?|[-+]?(0\\d+|0o\\d+|\\d+(_\\d+)+|\\d+(:[0-5]?\\d)+)");

    private final FileReport report;
    private final int firstLine;
    private final Map<String, Integer> lines = new HashMap<>();

    YamlAsJson(FileReport report, int firstLine) {
        this.report = report;
        this.firstLine = firstLine;
    }

    Optional<JsonObject> read(String text) {
        try {
            Optional<Node> root = new Compose(SETTINGS).composeString(text);
            if (root.isEmpty()) {
                return Optional.of(new JsonObject());
            }
            if (convert(root.get(), "") instanceof JsonObject object) {
                return Optional.of(object);
            }
            report.add(
                    Rule.BAD_SKILL,
                    firstLine,
                    "has front matter that is not made of key: value lines. Put a space after each colon.");
        } catch (YamlEngineException e) {
            report.add(
                    Rule.BAD_SKILL,
                    line(e instanceof MarkedYamlEngineException marked ? marked.getProblemMark() : Optional.empty()),
                    "has front matter that is not valid YAML: "
                            + (e instanceof MarkedYamlEngineException marked ? marked.getProblem() : e.getMessage())
                            + ". Indent with spaces, and put quotes around text that holds a colon.");
        }
        return Optional.empty();
    }

    /** The line of a key, such as {@code metadata.version}, or else the line before the first. */
    int lineOf(String key) {
        return lines.getOrDefault(key, firstLine - 1);
    }

    private @Nullable Object convert(Node node, String path) {
        if (node.getAnchor().isPresent()) {
            // An alias may also lead back to its own anchor.
            report.add(
                    Rule.BAD_SKILL,
                    line(node.getStartMark()),
                    "has a YAML anchor, which clients refuse. Write the value out.");
            return "";
        }
        if (node instanceof SequenceNode list) {
            List<@Nullable Object> items = new ArrayList<>();
            list.getValue().forEach(item -> items.add(convert(item, path + "[].")));
            return items;
        }
        return node instanceof MappingNode mapping ? object(mapping, path) : scalar((ScalarNode) node);
    }

    private JsonObject object(MappingNode mapping, String path) {
        JsonObject object = new JsonObject();
        for (NodeTuple pair : mapping.getValue()) {
            int line = line(pair.getKeyNode().getStartMark());
            if (!(convert(pair.getKeyNode(), path) instanceof String key)) {
                report.add(Rule.BAD_SKILL, line, "has a key that is not text. Put it in quotes.");
            } else if (object.containsKey(key)) {
                report.add(Rule.BAD_SKILL, line, "gives " + key + " a second time. Keep one.");
            } else {
                lines.put(path + key, line);
                object.put(key, convert(pair.getValueNode(), path + key + "."));
            }
        }
        return object;
    }

    private @Nullable Object scalar(ScalarNode node) {
        int line = line(node.getStartMark());
        if (node.isPlain() && DIFFERS_IN_1_1.matcher(node.getValue()).matches()) {
            report.add(
                    Rule.DOUBTFUL_SKILL,
                    line,
                    "has " + node.getValue()
                            + ", which YAML parsers read in different ways, so a host may refuse the skill. Put it in quotes.");
        } else if (!node.isPlain()
                && "\"'".contains(node.getScalarStyle().toString())
                && line(node.getEndMark()) > line) {
            report.add(
                    Rule.DOUBTFUL_SKILL,
                    line,
                    "has quoted text that spans lines, which the TypeScript client's own parser refuses. Put it on one line, or write it after >-.");
        }
        // The library would read a leading ${ as a variable of the environment.
        Object value = node.getTag().equals(Tag.ENV_TAG)
                ? node.getValue()
                : new StandardConstructor(SETTINGS).constructSingleDocument(Optional.of(node));
        boolean exact = !(value instanceof Number number)
                || (value instanceof Double
                        ? Double.isFinite(number.doubleValue())
                        : Math.abs(number.doubleValue()) < MAX_EXACT);
        if (!exact
                || !(value == null || value instanceof String || value instanceof Boolean || value instanceof Number)) {
            report.add(
                    Rule.BAD_SKILL,
                    line,
                    "has " + node.getValue() + ", which JSON cannot hold exactly. Put it in quotes.");
            return "";
        }
        return value;
    }

    private int line(Optional<Mark> mark) {
        return firstLine + mark.map(Mark::getLine).orElse(0);
    }
}
