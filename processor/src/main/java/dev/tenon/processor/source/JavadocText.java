package dev.tenon.processor.source;

import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/** Turns Javadoc markup into the plain text that a model reads best. */
final class JavadocText {
    private static final Pattern ENTITY = Pattern.compile("&#?\\w+;");
    private static final Pattern INLINE_TAG = Pattern.compile("\\{@[^{}]*}");
    private static final Pattern WHITESPACE = Pattern.compile("\\s+");
    private static final Pattern LIST_ITEM = Pattern.compile("(?:[-*]|\\d+\\.) ");
    private static final Pattern LINK = Pattern.compile("([^\\s(]*(?:\\([^)]*\\))?)\\s*(.*)", Pattern.DOTALL);

    private final BiFunction<String, String, Optional<String>> references;

    JavadocText(BiFunction<String, String, Optional<String>> references) {
        this.references = references;
    }

    /** Returns the index of the brace that closes the inline tag starting here, or -1. */
    static int closingBrace(String text, int start) {
        int depth = 0;
        for (int i = start; i < text.length(); i++) {
            if (text.charAt(i) == '{') {
                depth++;
            } else if (text.charAt(i) == '}' && --depth == 0) {
                return i;
            }
        }
        return -1;
    }

    /** Markdown is already what a model reads well, so only its inline tags are replaced. */
    String cleanMarkdown(String markdown) {
        return INLINE_TAG
                .matcher(markdown.stripIndent())
                .replaceAll(tag -> Matcher.quoteReplacement(clean(tag.group())))
                .strip();
    }

    String clean(String markup) {
        Output out = new Output();
        int at = 0;
        while (at < markup.length()) {
            at = consume(markup, at, out);
        }
        return out.text.toString().strip();
    }

    private int consume(String markup, int at, Output out) {
        char c = markup.charAt(at);
        int close = markup.startsWith("{@", at) ? closingBrace(markup, at) : -1;
        if (close > 0) {
            inlineTag(markup.substring(at + 2, close), out);
            return close + 1;
        }
        Pattern token = c == '<' ? HtmlTags.TAG : c == '&' ? ENTITY : WHITESPACE;
        Matcher match = token.matcher(markup).region(at, markup.length());
        if (!match.lookingAt() || (c == '<' && !HtmlTags.isMarkup(match, markup))) {
            out.append(String.valueOf(c));
            return at + 1;
        }
        if (c == '<') {
            htmlTag(match, out);
        } else if (c == '&') {
            out.append(Parser.unescapeEntities(match.group(), true));
        } else if (out.preformatted != null) {
            out.append(match.group());
        } else {
            long newlines = match.group().chars().filter(each -> each == '\n').count();
            boolean listItem = newlines > 0
                    && LIST_ITEM
                            .matcher(markup)
                            .region(match.end(), markup.length())
                            .lookingAt();
            out.separate(newlines > 1 ? "\n\n" : listItem ? "\n" : " ");
        }
        return match.end();
    }

    private void inlineTag(String tag, Output out) {
        String[] parts = tag.split("\\s", 2);
        String name = parts[0];
        String body = parts.length == 2 ? parts[1] : "";
        switch (name) {
            case "code", "literal" ->
                out.append(
                        out.preformatted != null
                                ? body
                                : WHITESPACE.matcher(body).replaceAll(" "));
            case "link", "linkplain" -> out.append(link(body.strip()));
            case "return" -> out.append("Returns " + clean(body) + ".");
            case "snippet" -> out.block(body.substring(body.indexOf('\n') + 1));
            default -> out.append(references.apply(name, body.strip()).orElseGet(() -> clean(body)));
        }
    }

    private String link(String body) {
        Matcher link = LINK.matcher(body);
        if (link.matches() && !link.group(2).isEmpty()) {
            return clean(link.group(2));
        }
        String member = body.replaceFirst("(?s)\\(.*", "");
        return references
                .apply("link", member)
                .orElseGet(() -> member.replaceFirst("^#", "").replace('#', '.'));
    }

    private static void htmlTag(Matcher tag, Output out) {
        boolean opens = HtmlTags.opens(tag);
        switch (HtmlTags.name(tag)) {
            case "a" -> {
                if (!opens && !out.address.isEmpty() && !out.text.toString().endsWith(out.address)) {
                    out.append(" (" + out.address + ")");
                }
                out.address = opens ? HtmlTags.webAddress(tag) : "";
            }
            case "pre" -> out.preformat(opens);
            case "p", "div", "blockquote", "hr", "table", "h1", "h2", "h3", "h4", "h5", "h6" -> out.separate("\n\n");
            case "ul", "ol", "dl" -> {
                out.separate(opens ? "\n" : "\n\n");
                out.nextNumber = opens && HtmlTags.name(tag).equals("ol") ? 1 : 0;
            }
            case "br", "tr", "dt" -> out.separate("\n");
            case "td", "th", "dd" -> out.separate(" ");
            case "li" -> {
                if (opens) {
                    out.separator = out.nextNumber == 0 ? "\n- " : "\n" + out.nextNumber++ + ". ";
                }
            }
            default -> {}
        }
    }

    /** Text that holds back white space until it knows the widest break between two words. */
    private static final class Output {
        final StringBuilder text = new StringBuilder();
        String separator = "";
        String address = "";
        int nextNumber;

        @Nullable
        StringBuilder preformatted;

        void append(String words) {
            if (preformatted != null) {
                preformatted.append(words);
            } else {
                text.append(separator).append(words);
                separator = "";
            }
        }

        void separate(String wider) {
            if (separator.isBlank() && (wider.length() > separator.length() || separator.equals(" "))) {
                separator = wider;
            }
        }

        void preformat(boolean start) {
            StringBuilder finished = preformatted;
            preformatted = start ? new StringBuilder() : null;
            if (finished != null) {
                block(finished.toString());
            }
        }

        void block(String lines) {
            separate("\n\n");
            append(lines.stripTrailing().replaceFirst("^\\s*\n", "").stripIndent());
            separate("\n\n");
        }
    }
}
