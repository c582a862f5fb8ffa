package dev.tenon.samples.databricks.settings;

import dev.tenon.ToolException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file of {@code NAME=value} lines. Other programs may share it, so only the {@code DATABRICKS_} lines are read. */
public record EnvFile(Path path) {
    private static final Pattern OURS =
            Pattern.compile("\\s*(?:export\\s+)?(DATABRICKS_\\w+)(.*)", Pattern.CASE_INSENSITIVE);
    private static final Pattern VALUE =
            Pattern.compile("\\s*=(?:\\s*\"([^\"]*)\"|\\s*'([^']*)'|\\s*([^\\s\"'#][^\\s\"']*))?(?:\\s+#.*|\\s*)");

    /** Returns the values by name, and none when there is no file. */
    Map<String, String> read() {
        Map<String, String> values = new HashMap<>();
        List<String> lines = lines();
        for (int i = 0; i < lines.size(); i++) {
            Matcher line = OURS.matcher(lines.get(i));
            if (!line.matches()) {
                continue;
            }
            Matcher value = VALUE.matcher(line.group(2));
            if (!value.matches()) {
                throw new ToolException("Line " + (i + 1) + " of " + path
                        + " must be NAME=value, with quotes around a value that has spaces.");
            }
            values.put(line.group(1).toUpperCase(Locale.ROOT), value.replaceFirst("$1$2$3"));
        }
        return values;
    }

    /** Sets these values, removes those that are empty, and keeps every other line. Only its owner can read the new file, which may hold a token. */
    public void update(Map<String, String> values) throws IOException {
        List<String> lines = new ArrayList<>(lines());
        lines.removeIf(text -> {
            Matcher line = OURS.matcher(text);
            return line.matches() && values.containsKey(line.group(1).toUpperCase(Locale.ROOT));
        });
        values.forEach((name, value) -> {
            if (!value.isEmpty()) {
                lines.add(name + "=" + quoted(name, value));
            }
        });
        Path target = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
        Path draft = Files.createTempFile(target.getParent(), ".env", ".tmp");
        try {
            Files.move(Files.write(draft, lines), target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private String quoted(String name, String value) {
        if (value.matches("[\\w.:/@-]+")) {
            return value;
        }
        String quote = value.contains("'") ? "\"" : "'";
        if (value.contains(quote) || !value.matches(".*")) {
            throw new ToolException(
                    name + " cannot be saved in " + path + ": it has a line break or both kinds of quote.");
        }
        return quote + value + quote;
    }

    private List<String> lines() {
        try {
            return Files.readString(path).replaceFirst("^\uFEFF", "").lines().toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (CharacterCodingException e) {
            throw new ToolException(path + " is not UTF-8. Save it as UTF-8.", e);
        } catch (IOException e) {
            throw new ToolException("Cannot read " + path + ": " + e, e);
        }
    }
}
