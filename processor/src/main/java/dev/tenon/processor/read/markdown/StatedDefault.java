package dev.tenon.processor.read.markdown;

import java.util.regex.Pattern;

/**
 * Other hosts put nothing in place of a value that was not given, so their files say in words what then holds. This knows the
 * usual English ones.
 */
final class StatedDefault {
    private static final String QUOTE = "[\"'`*]*";
    private static final String ABSENT = "(empty|blank|omitted|(not|none) (given|provided|specified))\\b";

    private static final Pattern AFTER = Pattern.compile(
            String.join(
                    "|",
                    QUOTE + " *\\((optional|default)\\b",
                    QUOTE + ",? \\(?or (the )?(current|entire|whole|auto)",
                    "[^$\\n]*\\b(defaults to|default:)",
                    "[^$\\n]*(\\n\\W*)?\\bif " + ABSENT),
            Pattern.CASE_INSENSITIVE);

    private static final Pattern IF = Pattern.compile("\\b(if|when) " + QUOTE + "\\z", Pattern.CASE_INSENSITIVE);
    private static final Pattern IS_ABSENT = Pattern.compile(QUOTE + " is " + ABSENT, Pattern.CASE_INSENSITIVE);

    private StatedDefault() {}

    static boolean isBeside(Token token, String body) {
        String before = body.substring(body.lastIndexOf('\n', token.start()) + 1, token.start());
        String after = body.substring(token.start() + token.written().length());
        return AFTER.matcher(after).lookingAt()
                || (IF.matcher(before).find() && IS_ABSENT.matcher(after).lookingAt());
    }
}
