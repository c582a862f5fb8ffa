package dev.tenon.processor.regex;

import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * One regex in two spellings that accept the same strings. Where the languages read the same text differently, as with
 * {@code \s}, the schema keeps the user's text and Java follows it, since the schema is what clients were promised.
 *
 * @param javaScript valid with the {@code u} flag
 */
public record PortableRegex(String javaScript, String java) {
    /**
     * Translates a Java regex.
     *
     * @throws IllegalArgumentException with the fault and its remedy, worded to follow the regex's text
     */
    public static PortableRegex of(String regex) {
        try {
            Pattern.compile(regex);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "is not a valid regex: " + e.getDescription() + " near index " + e.getIndex() + ". Correct it.", e);
        }
        return new RegexTranslator(regex).translate();
    }
}
