package dev.tenon.processor.regex;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Java's {@code \p{...}} names in JavaScript. */
final class UnicodeProperties {
    private static final Pattern CATEGORY = Pattern.compile(
            "(?:Is|gc=|general_category=)?(L[ultmo]?|M[nce]?|N[dlo]?|P[cdseifo]?|S[mcko]?|Z[slp]?|C[cfson]?)");
    private static final Pattern SCRIPT = Pattern.compile("(?:Is|sc=|script=)(\\w+)");

    /** Java keeps these to ASCII, while JavaScript's names, where it has them, cover Unicode. */
    private static final Map<String, String> POSIX = Map.of(
            "Lower", "a-z",
            "Upper", "A-Z",
            "Alpha", "a-zA-Z",
            "Digit", "0-9",
            "Alnum", "a-zA-Z0-9",
            "XDigit", "0-9a-fA-F",
            "ASCII", "\\x00-\\x7F",
            "Punct", "!-/:-@\\[-`{-~",
            "Graph", "!-~",
            "Print", " -~");

    private UnicodeProperties() {}

    static Optional<String> inJavaScript(String name, boolean negated, boolean inClass) {
        String ranges = POSIX.get(name);
        if (ranges != null) {
            return inClass
                    ? Optional.of(ranges).filter(any -> !negated)
                    : Optional.of((negated ? "[^" : "[") + ranges + "]");
        }
        Matcher category = CATEGORY.matcher(name);
        return (category.matches() ? Optional.of(category.group(1)) : script(name))
                .map(property -> (negated ? "\\P{" : "\\p{") + property + "}");
    }

    private static Optional<String> script(String name) {
        Matcher script = SCRIPT.matcher(name);
        return Arrays.stream(Character.UnicodeScript.values())
                .map(Enum::name)
                .filter(known -> script.matches() && known.equalsIgnoreCase(script.group(1)))
                .findFirst()
                .map(known -> Arrays.stream(known.split("_", -1))
                        .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                        .collect(joining("_", "Script=", "")));
    }
}
