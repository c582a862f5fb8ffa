package dev.tenon.processor.source;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells Javadoc's HTML from text in angle brackets, such as {@code List<B>} or {@code FROM <table>}. */
final class HtmlTags {
    static final Pattern TAG = Pattern.compile(
            "(?i)<(/?)(a|b|blockquote|br|code|dd|div|dl|dt|em|h[1-6]|hr|i|kbd|li|ol|p|pre|span|strong|sub|sup|table|tbody|td|th|thead|tr|tt|ul|var)"
                    + "((?:\\s+[\\w-]+\\s*=\\s*(?:\"[^\"]*\"|'[^']*'|[^\\s>]+))*)\\s*/?>");

    private static final Set<String> NEED_NO_END = Set.of("br", "dd", "dt", "hr", "li", "p", "td", "th", "tr");
    private static final Pattern WEB_ADDRESS = Pattern.compile("(?i)href\\s*=\\s*[\"']?(https?:[^\"'\\s>]+)");

    private HtmlTags() {}

    static String name(Matcher tag) {
        return tag.group(2).toLowerCase(Locale.ROOT);
    }

    static boolean opens(Matcher tag) {
        return tag.group(1).isEmpty();
    }

    static boolean isMarkup(Matcher tag, String comment) {
        boolean typeArgument =
                tag.group().equals("<P>") && tag.start() > 0 && Character.isLetter(comment.charAt(tag.start() - 1));
        return !opens(tag)
                || (NEED_NO_END.contains(name(tag)) && !typeArgument)
                || comment.substring(tag.end()).toLowerCase(Locale.ROOT).contains("</" + name(tag) + ">");
    }

    /** A link's address, if it is of use outside the API's own pages. */
    static String webAddress(Matcher tag) {
        Matcher address = WEB_ADDRESS.matcher(tag.group(3));
        return address.find() ? address.group(1) : "";
    }
}
