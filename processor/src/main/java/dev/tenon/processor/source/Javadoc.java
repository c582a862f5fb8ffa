package dev.tenon.processor.source;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A doc comment as plain text.
 *
 * @param text the main description
 * @param parameters the text of each {@code @param} tag, by name, type parameters aside
 */
public record Javadoc(String text, Map<String, String> parameters) {
    public static final Javadoc NONE = new Javadoc("", Map.of());

    private static final Pattern PARAM_TAG = Pattern.compile("@param\\s+([^\\s<]\\S*)(.*)", Pattern.DOTALL);

    /**
     * Parses a comment as the compiler gives it.
     *
     * @param inherited the Javadoc of the method that this one overrides, which fills what the comment leaves out
     * @param references gives the text for an inline tag's name and target, where the target is known
     */
    static Javadoc parse(
            String comment,
            boolean markdown,
            Javadoc inherited,
            BiFunction<String, String, Optional<String>> references) {
        BinaryOperator<String> clean = (markup, fallback) -> {
            JavadocText cleaner = new JavadocText(
                    (tag, target) -> tag.equals("inheritDoc") ? Optional.of(fallback) : references.apply(tag, target));
            return markup.isBlank() ? fallback : markdown ? cleaner.cleanMarkdown(markup) : cleaner.clean(markup);
        };
        List<String> sections = splitAtBlockTags(comment.replace("\r\n", "\n"), markdown);
        Map<String, String> parameters = new LinkedHashMap<>(inherited.parameters);
        for (String section : sections.subList(1, sections.size())) {
            Matcher tag = PARAM_TAG.matcher(section);
            if (tag.matches()) {
                parameters.put(tag.group(1), clean.apply(tag.group(2), inherited.parameter(tag.group(1))));
            }
        }
        return new Javadoc(clean.apply(sections.get(0), inherited.text), parameters);
    }

    public String parameter(String name) {
        return parameters.getOrDefault(name, "");
    }

    private static List<String> splitAtBlockTags(String comment, boolean markdown) {
        List<String> sections = new ArrayList<>();
        int start = 0;
        boolean atLineStart = true;
        for (int i = 0; i < comment.length(); i++) {
            char c = comment.charAt(i);
            if (comment.startsWith("{@", i)) {
                i = Math.max(i, JavadocText.closingBrace(comment, i));
            } else if (markdown && comment.startsWith("```", i)) {
                i = Math.max(i, comment.indexOf("```", i + 3)) + 2;
            } else if (c == '@' && atLineStart) {
                sections.add(comment.substring(start, i));
                start = i;
            }
            atLineStart = c == '\n' || (atLineStart && Character.isWhitespace(c));
        }
        sections.add(comment.substring(start));
        return sections;
    }
}
