package dev.tenon.processor.read.markdown;

import dev.tenon.processor.read.files.FileReport;
import dev.tenon.processor.read.files.Markdown;
import dev.tenon.processor.report.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.commonmark.node.FencedCodeBlock;

/**
 * A prompt file, cut into its front matter and its body.
 *
 * @param firstLine the line of the file on which the body begins
 */
record PromptText(FrontMatter frontMatter, String body, int firstLine) {
    private static final Pattern OPENING_FENCE = Pattern.compile(" {0,3}(`{3,}|~{3,})\\h*([\\w-]*)[^`]*");
    private static final Pattern DELIMITER = Pattern.compile("---\\h*");
    private static final Set<String> HOST_LANGUAGES = Set.of("prompt", "instructions", "chatmode", "chatagent");
    private static final Set<String> PROSE_LANGUAGES = Set.of("", "md", "markdown", "text", "txt", "plaintext");

    /** Gives nothing for a file that has no body, or whose front matter has no end. */
    static Optional<PromptText> read(String text, FileReport report) {
        List<String> lines = unwrapped(text.replaceFirst("^\uFEFF", "").lines().toList());
        int start = skipBlank(lines, 0);
        FrontMatter frontMatter = FrontMatter.NONE;
        if (start < lines.size() && isDelimiter(lines.get(start))) {
            int closing = IntStream.range(start + 1, lines.size())
                    .filter(i -> isDelimiter(lines.get(i)))
                    .findFirst()
                    .orElse(lines.size());
            List<String> block = lines.subList(start + 1, closing);
            // Otherwise the dashes only draw a line.
            if (FrontMatterReader.isFrontMatter(block)) {
                if (closing == lines.size()) {
                    report.add(
                            Rule.BAD_FRONT_MATTER,
                            start + 1,
                            "opens front matter that never ends. Close it with a line of ---.");
                    return Optional.empty();
                }
                frontMatter = new FrontMatterReader(report).read(block, start + 2);
                start = skipBlank(lines, closing + 1);
            }
        }
        if (lines.stream().skip(start).allMatch(line -> line.matches("[\\s\\h]*"))) {
            report.add(
                    Rule.SKIPPED_FILE,
                    "has no text, so it is not served. Write the prompt, or add the file to exclude.");
            return Optional.empty();
        }
        return Optional.of(new PromptText(
                frontMatter,
                String.join("\n", lines.subList(start, lines.size())).stripTrailing(),
                start + 1));
    }

    /** Blanks a fence around the whole file, as one that was copied from a chat has. Lines keep their numbers. */
    private static List<String> unwrapped(List<String> lines) {
        int first = skipBlank(lines, 0);
        Matcher fence = OPENING_FENCE.matcher(first < lines.size() ? lines.get(first) : "");
        if (!fence.matches()) {
            return lines;
        }
        int last = IntStream.range(0, lines.size())
                .filter(i -> !lines.get(i).isBlank())
                .max()
                .orElseThrow();
        boolean closed = last > first && lines.get(last).strip().matches(fence.group(1) + "+");
        String language = fence.group(2).toLowerCase(Locale.ROOT);
        int content = skipBlank(lines, first + 1);
        boolean hasFrontMatter = content < last && isDelimiter(lines.get(content));
        boolean ofHost = HOST_LANGUAGES.contains(language);
        boolean ofProse = PROSE_LANGUAGES.contains(language);
        // The first fence within ends the outer one, unless that is longer. Such a file shows what was meant in other
        // ways.
        boolean meantAsWhole =
                ofHost || (ofProse && closed && (hasFrontMatter || nextFenceOpens(lines.subList(first + 1, last))));
        boolean oneBlock =
                Markdown.parse(String.join("\n", lines)).document().getFirstChild() instanceof FencedCodeBlock block
                        && block.getNext() == null;
        // A prompt may be nothing but a piece of code, whose fence belongs to it.
        if (!(oneBlock && (ofHost || ofProse || hasFrontMatter)) && !(meantAsWhole && closed)) {
            return lines;
        }
        List<String> inner = new ArrayList<>(lines);
        inner.set(first, "");
        if (closed) {
            inner.set(last, "");
        }
        return inner;
    }

    /** Only a fence that opens a block can name a language. */
    private static boolean nextFenceOpens(List<String> lines) {
        return lines.stream()
                .map(OPENING_FENCE::matcher)
                .filter(Matcher::matches)
                .limit(1)
                .anyMatch(fence -> !fence.group(2).isEmpty());
    }

    private static boolean isDelimiter(String line) {
        return DELIMITER.matcher(line).matches();
    }

    private static int skipBlank(List<String> lines, int from) {
        return IntStream.range(from, lines.size())
                .filter(i -> !lines.get(i).isBlank())
                .findFirst()
                .orElse(lines.size());
    }
}
