package dev.tenon.processor.read.markdown;

import dev.tenon.processor.model.Feature;
import dev.tenon.processor.read.files.FileReport;
import dev.tenon.processor.read.files.MediaTypes;
import dev.tenon.processor.read.files.ProjectFolder;
import dev.tenon.processor.report.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the prompt files in a folder and the folders below it. */
public final class PromptFolder {
    private static final Pattern EXTENSION = Pattern.compile("(\\.prompt)?\\.(md|markdown)$", Pattern.CASE_INSENSITIVE);

    private PromptFolder() {}

    /** Returns the prompts, sorted by path. */
    public static List<Feature.PromptFile> read(ProjectFolder folder, Set<String> toolNames) {
        Map<String, PromptText> texts = new LinkedHashMap<>();
        folder.files().forEach((path, file) -> {
            if (!String.valueOf(file.getFileName()).equalsIgnoreCase("readme.md")) {
                readText(file, folder.reportOn(path)).ifPresent(text -> texts.put(path, text));
            }
        });
        PromptNames names =
                new PromptNames(texts.keySet().stream().map(PromptFolder::stem).toList());
        PromptDescriptions descriptions = new PromptDescriptions(texts.values());
        List<Feature.PromptFile> prompts = new ArrayList<>();
        texts.forEach((path, text) -> {
            FileReport report = folder.reportOn(path);
            Placeholders placeholders = new Placeholders(report, toolNames, text);
            List<Feature.PromptFile.Part> parts = placeholders.split();
            String name = names.of(stem(path));
            String title = text.frontMatter().title();
            prompts.add(new Feature.PromptFile(
                    name,
                    title.isEmpty() && PromptNames.losesLetters(stem(path)) ? stem(path) : title,
                    descriptions.of(text).orElse(name),
                    text.frontMatter().scopes(),
                    placeholders.inputs(),
                    parts,
                    report.site(),
                    report.path()));
        });
        return prompts;
    }

    private static String stem(String path) {
        return EXTENSION.matcher(path).replaceFirst("");
    }

    private static Optional<PromptText> readText(Path file, FileReport report) {
        if (!EXTENSION.matcher(report.path()).find()) {
            report.add(Rule.SKIPPED_FILE, "does not end in .md, so it is not served. Rename it, or add it to exclude.");
            return Optional.empty();
        }
        if (Files.notExists(file)) {
            report.add(
                    Rule.SKIPPED_FILE, "is a link to nothing, so it is not served. Remove it, or add it to exclude.");
            return Optional.empty();
        }
        try {
            Optional<String> text = MediaTypes.text(Files.readAllBytes(file));
            if (text.isEmpty()) {
                report.add(Rule.BAD_PROMPT_FILE, "is not UTF-8. Save it again with the encoding UTF-8.");
            }
            return text.flatMap(whole -> PromptText.read(whole, report));
        } catch (IOException e) {
            report.add(Rule.BAD_PROMPT_FILE, "cannot be read: " + e);
            return Optional.empty();
        }
    }
}
