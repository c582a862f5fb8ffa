package dev.tenon.processor.read.skill;

import dev.tenon.processor.read.files.FileReport;
import dev.tenon.processor.report.Rule;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.text.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks the front matter of a {@code SKILL.md} against the Agent Skills specification. */
final class SkillFrontMatter {
    /** The first group is the YAML. */
    static final Pattern BLOCK = Pattern.compile("(?sm)\\A\uFEFF?---\\r?\\n(.*?)^---[ \\t]*$");

    private static final Pattern NAME = Pattern.compile("[a-z0-9]+(-[a-z0-9]+)*");
    private static final List<String> KEYS =
            List.of("name", "description", "license", "compatibility", "metadata", "allowed-tools");
    private static final int RECOMMENDED_LINES = 500;

    private final FileReport report;
    private final YamlAsJson yaml;

    SkillFrontMatter(FileReport report) {
        this.report = report;
        this.yaml = new YamlAsJson(report, 2);
    }

    /** Returns all of it as JSON, unless it cannot be read. */
    Optional<JsonObject> read(String text, String folderName) {
        Matcher block = BLOCK.matcher(text);
        if (!block.find()) {
            bad(
                    1,
                    text.matches("(?s)\uFEFF?---\\r?\\n.*")
                            ? "opens front matter that never ends. Close it with a line of ---."
                            : "does not begin with front matter. Its very first line must be exactly ---, followed by name and description.");
            return Optional.empty();
        }
        if (text.lines().count() > RECOMMENDED_LINES) {
            report.add(
                    Rule.HOST_LIMIT,
                    RECOMMENDED_LINES + 1,
                    "is past the " + RECOMMENDED_LINES
                            + " lines that are recommended, as a host loads all of it. Move details to other files.");
        }
        Optional<JsonObject> json = yaml.read(block.group(1));
        json.ifPresent(each -> check(each, folderName));
        return json;
    }

    private void check(JsonObject json, String folderName) {
        text(json, "name", 64).ifPresent(name -> {
            if (!NAME.matcher(name).matches()) {
                bad(
                        yaml.lineOf("name"),
                        "has the name \"" + name + "\". Use only a to z, digits and single hyphens between them.");
            } else if (!name.equals(folderName)) {
                bad(
                        yaml.lineOf("name"),
                        "has the name " + name + ", but its folder is " + folderName + ". Give both the same name.");
            }
        });
        text(json, "description", 1024);
        if (json.containsKey("compatibility")) {
            text(json, "compatibility", 500);
        }
        if (json.containsKey("metadata")) {
            checkMetadata(json.get("metadata"));
        }
        for (String key : json.keySet()) {
            // Hosts add keys of their own, so only one that is nearly the specification's is likely a slip.
            Spelling.nearest(key, KEYS)
                    .filter(near -> !KEYS.contains(key) && !json.containsKey(near))
                    .ifPresent(near -> report.add(
                            Rule.DOUBTFUL_SKILL,
                            yaml.lineOf(key),
                            "has the key " + key + ". Did you mean " + near + "?"));
        }
    }

    private void checkMetadata(@Nullable Object metadata) {
        if (!(metadata instanceof JsonObject entries)) {
            bad(
                    yaml.lineOf("metadata"),
                    "has metadata that is not a map. Write key: value lines below it, or remove it.");
            return;
        }
        entries.forEach((key, value) -> {
            if (!(value instanceof String)) {
                bad(
                        yaml.lineOf("metadata." + key),
                        "gives the metadata " + key
                                + " a value that is not text, and clients refuse that. Put it in quotes.");
            } else if (key.startsWith("io.modelcontextprotocol/")) {
                bad(
                        yaml.lineOf("metadata." + key),
                        "has the metadata " + key + ", whose prefix is reserved. Use a prefix of your own.");
            }
        });
    }

    private Optional<String> text(JsonObject json, String key, int maxLength) {
        Object value = json.get(key);
        if (value == null || (value instanceof String text && text.isBlank())) {
            bad(yaml.lineOf(key), "has no " + key + ". Add it to the front matter.");
        } else if (!(value instanceof String text)) {
            bad(yaml.lineOf(key), "has a " + key + " that YAML does not read as text. Put it in quotes.");
        } else if (text.codePointCount(0, text.length()) > maxLength) {
            bad(
                    yaml.lineOf(key),
                    "has a " + key + " of " + text.codePointCount(0, text.length()) + " characters, and the limit is "
                            + maxLength + ". Shorten it.");
        } else {
            return Optional.of(text);
        }
        return Optional.empty();
    }

    private void bad(int line, String message) {
        report.add(Rule.BAD_SKILL, line, message);
    }
}
