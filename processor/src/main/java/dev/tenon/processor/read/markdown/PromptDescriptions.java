package dev.tenon.processor.read.markdown;

import static java.util.Objects.requireNonNull;

import dev.tenon.processor.read.files.Markdown;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.ThematicBreak;

/** Describes the prompts of one folder, where their front matter does not. */
final class PromptDescriptions {
    private static final int MAX_LENGTH = 200;

    /** Headings that could stand over any prompt, as {@link #key} writes them. */
    private static final Set<String> SECTION_LABELS = Set.of(
            "context",
            "description",
            "goal",
            "identity",
            "instructions",
            "introduction",
            "objective",
            "overview",
            "prompt",
            "purpose",
            "role",
            "steps",
            "summary",
            "system",
            "systemprompt",
            "task",
            "usage",
            "yourrole",
            "yourtask");

    /** People write headings without the space that CommonMark asks for. */
    private static final Pattern TIGHT_HEADING = Pattern.compile("(?m)^(#{1,6})(?=\\p{L})");

    private static final Pattern TOOL = Pattern.compile("\\{\\{ *tool: *([^{}\\s]*) *}}");

    /** Two words, or a few letters of a script that has no spaces. */
    private static final Pattern WORDS = Pattern.compile("\\p{L}.*\\s.*\\p{L}|\\p{Lo}{4}");

    /** A comment, a table's row, or a label for what follows. */
    private static final Pattern NOT_PROSE = Pattern.compile("(//|\\|).*|\\S+( \\S+){0,2}:( \\$ARGUMENTS)?");

    private final IdentityHashMap<PromptText, Markdown> parsed = new IdentityHashMap<>();
    private final Map<String, Integer> promptsByHeading = new HashMap<>();

    /** The sentences of each prompt that needs one, by its first. */
    private final Map<String, List<Set<String>>> promptsByOpening = new HashMap<>();

    PromptDescriptions(Collection<PromptText> prompts) {
        for (PromptText prompt : prompts) {
            String text = TOOL.matcher(prompt.body()).replaceAll("$1");
            Markdown markdown =
                    Markdown.withoutComments(TIGHT_HEADING.matcher(text).replaceAll("$1 "));
            parsed.put(prompt, markdown);
            markdown.all(Heading.class)
                    .map(heading -> key(Markdown.textOf(heading)))
                    .distinct()
                    .forEach(heading -> promptsByHeading.merge(heading, 1, Integer::sum));
        }
        for (PromptText prompt : prompts) {
            List<String> sentences =
                    stated(prompt).isPresent() ? List.of() : sentences(requireNonNull(parsed.get(prompt)));
            if (!sentences.isEmpty()) {
                promptsByOpening
                        .computeIfAbsent(sentences.get(0), any -> new ArrayList<>())
                        .add(Set.copyOf(sentences));
            }
        }
    }

    /** Gives nothing for a file that has no words outside code, or for a template, whose words are about the files made from it. */
    Optional<String> of(PromptText prompt) {
        if (prompt.frontMatter().ofTemplate()) {
            return Optional.empty();
        }
        Markdown markdown = requireNonNull(parsed.get(prompt));
        return stated(prompt)
                .or(() -> firstSentence(sentences(markdown)))
                .or(() -> texts(markdown, Paragraph.class)
                        .filter(text -> !NOT_PROSE.matcher(text).matches())
                        .findFirst()
                        .map(PromptDescriptions::shortened))
                .or(() -> texts(markdown, Heading.class).findFirst());
    }

    private Optional<String> stated(PromptText prompt) {
        return Optional.of(prompt.frontMatter().description())
                .filter(given -> !given.isEmpty())
                .or(() -> openingHeading(requireNonNull(parsed.get(prompt))).filter(this::isTitle));
    }

    /** Where other prompts open with that sentence too, the first that the fewest of them have follows it. */
    private Optional<String> firstSentence(List<String> sentences) {
        return sentences.stream().findFirst().map(first -> {
            List<Set<String>> alike = promptsByOpening.getOrDefault(first, List.of());
            ToLongFunction<String> uses = sentence ->
                    alike.stream().filter(each -> each.contains(sentence)).count();
            String rarest = sentences.stream()
                    .reduce(first, (best, next) -> uses.applyAsLong(next) < uses.applyAsLong(best) ? next : best);
            return rarest.equals(first) ? first : first + " " + rarest;
        });
    }

    private static Optional<String> openingHeading(Markdown markdown) {
        return Stream.iterate(markdown.document().getFirstChild(), Objects::nonNull, Node::getNext)
                .filter(block -> !(block instanceof ThematicBreak))
                .findFirst()
                .filter(Heading.class::isInstance)
                .map(Markdown::textOf);
    }

    /** A heading that is shared or in capitals labels a section, and one such as /fix or fix-bug repeats the command's name. */
    private boolean isTitle(String heading) {
        boolean capitals = heading.matches(".*\\p{Lu}{4}.*")
                && !heading.replaceAll("\\b(and|of)\\b", "").matches(".*\\p{Ll}.*");
        return promptsByHeading.getOrDefault(key(heading), 0) == 1
                && !key(heading).isEmpty()
                && !capitals
                && !SECTION_LABELS.contains(key(heading))
                && !heading.matches("/.*|[a-z0-9]+([:_-][a-z0-9]+)+");
    }

    private static String key(String heading) {
        return heading.replaceAll("[^\\p{L}\\p{N}]+", "").toLowerCase(Locale.ROOT);
    }

    private static Stream<String> texts(Markdown markdown, Class<? extends Node> kind) {
        return markdown.all(kind)
                .map(Markdown::textOf)
                .filter(text -> !key(text).isEmpty());
    }

    private static boolean isProse(String paragraph) {
        return WORDS.matcher(paragraph).find() && !NOT_PROSE.matcher(paragraph).matches();
    }

    private static List<String> sentences(Markdown markdown) {
        List<String> sentences = new ArrayList<>();
        BreakIterator ends = BreakIterator.getSentenceInstance(Locale.ROOT);
        texts(markdown, Paragraph.class).filter(PromptDescriptions::isProse).forEach(paragraph -> {
            ends.setText(paragraph);
            for (int start = 0; ends.next() != BreakIterator.DONE; start = ends.current()) {
                sentences.add(
                        shortened(paragraph.substring(start, ends.current()).strip()));
            }
        });
        return sentences;
    }

    private static String shortened(String sentence) {
        if (sentence.length() <= MAX_LENGTH) {
            return sentence;
        }
        BreakIterator words = BreakIterator.getLineInstance(Locale.ROOT);
        words.setText(sentence);
        return sentence.substring(0, words.preceding(MAX_LENGTH)).strip() + "…";
    }
}
