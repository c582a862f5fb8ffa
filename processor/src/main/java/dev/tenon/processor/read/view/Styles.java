package dev.tenon.processor.read.view;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes into CSS the files that it names. It tells addresses from comments and strings, and leaves the rest as written. */
final class Styles {
    private static final String STRING = "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]++|\\\\.)*+'";
    private static final String URL = "url\\(\\s*+(?:" + STRING + "|(?:[^)\\\\\"']++|\\\\.)*+)\\s*+\\)";
    private static final String COMMENT = "/\\*.*?\\*/";
    private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.DOTALL;

    private static final Pattern TOKEN = Pattern.compile(
            COMMENT + "|\\\\.|@namespace[^;]*+"
                    + "|@import(?:\\s|" + COMMENT + ")*+(?<imported>" + URL + "|" + STRING + ")(?<conditions>[^;]*+);?"
                    + "|(?<![\\w-])(?<url>" + URL + ")|(?<string>" + STRING + ")|(?<set>image-set\\()|[()]",
            FLAGS);
    private static final Pattern CONDITIONS = Pattern.compile(
            "(?<layer>layer\\b(?:\\((?<name>[^)]*)\\))?)?\\s*"
                    + "(?:supports(?<supports>\\((?:[^()]|\\((?:[^()]|\\([^()]*\\))*\\))*\\)))?\\s*(?<media>.*)",
            FLAGS);
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:(\\p{XDigit}{1,6})\\s?|\\n|(.))");

    /** Marks where a new sheet must begin. No text file holds it. */
    private static final String NEXT_SHEET = "\0";

    private final Assets assets;
    private final Deque<Path> importing = new ArrayDeque<>();

    Styles(Assets assets) {
        this.assets = assets;
    }

    /**
     * Returns the contents of one {@code <style>} or more. An {@code @import} counts only ahead of all rules, so one
     * that stays begins a new sheet.
     */
    List<String> sheets(String css, Place start) {
        return Stream.of(inline(css, start).split(NEXT_SHEET, -1))
                .map(sheet -> sheet.replaceAll("(?i)</(?=style)", "<\\\\/"))
                .toList();
    }

    /** Returns the value for a {@code style} attribute. */
    String declarations(String css, Place start) {
        return inline(css, start).replace(NEXT_SHEET, "");
    }

    private String inline(String css, Place start) {
        StringBuilder result = new StringBuilder();
        // For each open bracket, whether a string in it is an address.
        Deque<Boolean> brackets = new ArrayDeque<>();
        boolean hasInlinedRules = !importing.isEmpty();
        Matcher token = TOKEN.matcher(css);
        while (token.find()) {
            Optional<String> replacement = Optional.empty();
            if (token.group("imported") != null) {
                replacement = imported(token, start.within(css, token.start()));
                if (replacement.isPresent()) {
                    hasInlinedRules = true;
                } else if (hasInlinedRules) {
                    replacement = Optional.of(NEXT_SHEET + token.group());
                }
            } else if (token.group("url") != null
                    || (token.group("string") != null && Boolean.TRUE.equals(brackets.peek()))) {
                replacement = assets.media(addressIn(token.group()), start.within(css, token.start()))
                        .map(uri -> "url(\"" + uri.replace("\"", "%22").replace("\n", "") + "\")");
            } else if (token.group("set") != null || token.group().equals("(")) {
                brackets.push(token.group("set") != null);
            } else if (token.group().equals(")")) {
                brackets.poll();
            }
            token.appendReplacement(result, Matcher.quoteReplacement(replacement.orElse(token.group())));
        }
        return token.appendTail(result).toString();
    }

    private Optional<String> imported(Matcher rule, Place place) {
        Address address = new Address(addressIn(rule.group("imported")));
        Optional<ViewFiles.Text> sheet = assets.text(address, place);
        if (sheet.isEmpty()) {
            return Optional.empty();
        }
        importing.push(place.file());
        try {
            if (importing.contains(sheet.get().start().file())) {
                place.refuse("imports " + address + ", which leads back here. Remove one @import.");
                return Optional.empty();
            }
            String css = inline(sheet.get().text(), sheet.get().start());
            List<String> blocks = blocksFor(rule.group("conditions"));
            if (!blocks.isEmpty() && css.contains(NEXT_SHEET)) {
                place.refuse("imports " + address + " under a condition or in a layer, and that file imports an outside"
                        + " one. Move the outside @import here.");
            }
            return Optional.of(String.join("", blocks) + css + "}".repeat(blocks.size()));
        } finally {
            importing.pop();
        }
    }

    /** The openings of the blocks that mean what follows the address in an {@code @import}, outermost first. */
    private static List<String> blocksFor(String conditions) {
        Matcher parts =
                CONDITIONS.matcher(conditions.replaceAll("(?s)" + COMMENT, " ").strip());
        List<String> blocks = new ArrayList<>();
        if (parts.matches()) {
            if (!parts.group("media").isEmpty()) {
                blocks.add("@media " + parts.group("media") + "{");
            }
            if (parts.group("supports") != null) {
                blocks.add("@supports " + parts.group("supports") + "{");
            }
            if (parts.group("layer") != null) {
                blocks.add("@layer " + Optional.ofNullable(parts.group("name")).orElse("") + "{");
            }
        }
        return blocks;
    }

    /** Takes a string or a {@code url()}. */
    private static String addressIn(String token) {
        String text = token.endsWith(")")
                ? token.substring("url(".length(), token.length() - 1).strip()
                : token;
        boolean quoted = text.startsWith("\"") || text.startsWith("'");
        return ESCAPE.matcher(quoted ? text.substring(1, text.length() - 1) : text)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) != null
                                ? Character.toString(
                                        Math.min(Integer.parseInt(escape.group(1), 16), Character.MAX_CODE_POINT))
                                : Optional.ofNullable(escape.group(2)).orElse("")));
    }
}
