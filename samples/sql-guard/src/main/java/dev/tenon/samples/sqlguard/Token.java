package dev.tenon.samples.sqlguard;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** A piece of SQL. The text is in lower case and has no quotes around it. */
record Token(Kind kind, String text) {
    /** Stands before the first token of a statement and after its last. */
    static final Token EDGE = new Token(Kind.SYMBOL, ";");

    private static final Pattern ACCENTS = Pattern.compile("\\p{M}");

    enum Kind {
        WORD,
        QUOTED_NAME,
        /** A name, which MySQL usually takes for a string. */
        DOUBLE_QUOTED,
        STRING,
        NUMBER,
        SYMBOL,
        /** A quote that never closes: a syntax error in every database. */
        UNCLOSED_QUOTE,
        UNCLOSED_COMMENT
    }

    /** Splits a list of keywords and symbols at its spaces. */
    static Set<String> words(String text) {
        return Set.of(text.split("\\s+", -1));
    }

    /** MySQL compares some names without regard to accents, and takes a sharp s for one s. */
    static String fold(String name) {
        String decomposed = Normalizer.normalize(name, Normalizer.Form.NFKD);
        String plain = ACCENTS.matcher(decomposed).replaceAll("").strip().toLowerCase(Locale.ROOT);
        // Upper case joins letters such as the dotless i with their plain forms.
        return plain.replace('ß', 's').toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }

    /** Whether this is the given keyword or symbol, as against a string or quoted name that spells it. */
    boolean is(String syntax) {
        return isSyntax() && text.equals(syntax);
    }

    boolean isAny(Set<String> syntax) {
        return isSyntax() && syntax.contains(text);
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME || kind == Kind.DOUBLE_QUOTED;
    }

    /** The token as a message shows it. */
    String shown() {
        String start = text.length() > 64 ? text.substring(0, 64) + "..." : text;
        return kind == Kind.WORD ? start.toUpperCase(Locale.ROOT) : '"' + start + '"';
    }

    private boolean isSyntax() {
        return kind == Kind.WORD || kind == Kind.SYMBOL;
    }
}
