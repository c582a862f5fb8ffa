package dev.tenon.processor.source;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;

/** How Java names are spelled on the wire and in generated code. */
public final class Names {
    private static final Pattern WORD_START = Pattern.compile("(?<=[\\p{Ll}\\d])(?=\\p{Lu})"
            // The last capital of an acronym starts a word, as in URLPath, but not a plural, as in URLs.
            + "|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})(?!\\p{Lu}s(?!\\p{Ll}))");

    private Names() {}

    /** The {@code name} that an annotation gives, or else the element's in snake_case. */
    public static String ofFeature(AnnotationUse annotation, Element element) {
        return annotation
                .text("name")
                .orElseGet(() -> snakeCase(element.getSimpleName().toString()));
    }

    public static String snakeCase(String javaName) {
        return WORD_START.matcher(javaName).replaceAll("_").toLowerCase(Locale.ROOT);
    }

    /** Gives {@code urlTools} for {@code URLTools}. */
    public static String lowerCamelCase(String javaName) {
        Matcher secondWord = WORD_START.matcher(javaName);
        int end = secondWord.find() ? secondWord.start() : javaName.length();
        return javaName.substring(0, end).toLowerCase(Locale.ROOT) + javaName.substring(end);
    }

    public static String capitalized(String name) {
        return name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
    }
}
