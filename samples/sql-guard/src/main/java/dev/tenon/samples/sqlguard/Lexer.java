package dev.tenon.samples.sqlguard;

import static dev.tenon.samples.sqlguard.Trait.BACKSLASH_IN_DOUBLE_QUOTES;
import static dev.tenon.samples.sqlguard.Trait.BACKSLASH_IN_SINGLE_QUOTES;
import static dev.tenon.samples.sqlguard.Trait.BACKTICKS;
import static dev.tenon.samples.sqlguard.Trait.BRACKETS;
import static dev.tenon.samples.sqlguard.Trait.DOLLAR_QUOTES;
import static dev.tenon.samples.sqlguard.Trait.ESCAPE_PREFIXES;
import static dev.tenon.samples.sqlguard.Trait.RAW_PREFIX;
import static dev.tenon.samples.sqlguard.Trait.SPARK_TOKENS;
import static dev.tenon.samples.sqlguard.Trait.TCL_PARAMETERS;

import dev.tenon.samples.sqlguard.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits a text into tokens under one reading. A doubled quote gives two tokens, which cover the same text as one would.
 */
final class Lexer {
    /** A number ends where its digits do: {@code 1.0INTO} holds a keyword. MySQL's {@code \N} is a literal too. */
    private static final Pattern NUMBER = Pattern.compile("\\d++(\\.\\d*+)?([eE][+-]?\\d++)?|\\\\N");

    private static final Pattern WORD = Pattern.compile("[A-Za-z_\\P{ASCII}][\\w$\\P{ASCII}]*+");
    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$([A-Za-z_]\\w*+)?\\$");
    private static final Pattern SPARK_NAME = Pattern.compile("[\\w\\p{L}]++");

    private final String sql;
    private final Set<Trait> traits;
    private final Matcher matcher;
    private final List<Token> tokens = new ArrayList<>();
    private int at;

    /** The number of tokens just after the last piece of an {@code E'..'} string. */
    private int afterEscapeString = -1;

    private Lexer(String sql, Set<Trait> traits) {
        this.sql = sql;
        this.traits = traits;
        this.matcher = WORD.matcher(sql);
    }

    static List<Token> tokens(String sql, Set<Trait> traits) throws Refusal {
        if (traits.contains(SPARK_TOKENS) && sql.contains("${")) {
            throw new Refusal("${...} is substituted before the SQL is read, even in a string. Use a parameter.");
        }
        return new Lexer(sql, traits).all();
    }

    private List<Token> all() throws Refusal {
        Comments comments = new Comments(sql, traits);
        while (at < sql.length()) {
            int afterComment = comments.end(at);
            if (afterComment == Comments.UNCLOSED) {
                add(Kind.UNCLOSED_COMMENT, "", sql.length());
            } else if (afterComment > at) {
                at = afterComment;
            } else if (sql.charAt(at) <= ' ') {
                at++;
            } else {
                token(sql.charAt(at));
            }
        }
        return tokens;
    }

    private void token(char first) throws Refusal {
        if (first == '\'') {
            string();
        } else if (first == '"') {
            quoted(Kind.DOUBLE_QUOTED, closing('"', traits.contains(BACKSLASH_IN_DOUBLE_QUOTES)));
        } else if (first == '`' && traits.contains(BACKTICKS)) {
            quoted(Kind.QUOTED_NAME, closing('`', false));
        } else if (first == '[' && traits.contains(BRACKETS)) {
            quoted(Kind.QUOTED_NAME, closingBracket());
        } else if (traits.contains(DOLLAR_QUOTES) && sees(DOLLAR_TAG)) {
            String tag = matcher.group();
            int close = sql.indexOf(tag, matcher.end());
            add(close < 0 ? Kind.UNCLOSED_QUOTE : Kind.STRING, tag, close < 0 ? sql.length() : close + tag.length());
        } else if (sees(NUMBER)) {
            add(Kind.NUMBER, matcher.group(), matcher.end());
        } else if (sees(WORD)) {
            word(matcher.group());
        } else {
            symbol(first);
        }
    }

    private void string() throws Refusal {
        int close = closing('\'', traits.contains(BACKSLASH_IN_SINGLE_QUOTES));
        // To PostgreSQL this piece continues the E string and has its escapes. To its JDBC driver it has none.
        if (afterEscapeString == tokens.size()) {
            if (close != closing('\'', true)) {
                throw new Refusal("An E'..' string that mixes '' with \\' is ambiguous. Write each quote as ''.");
            }
            afterEscapeString++;
        }
        quoted(Kind.STRING, close);
    }

    private void word(String word) throws Refusal {
        int end = at + word.length();
        checkCharacters(word);
        if (traits.contains(ESCAPE_PREFIXES) && word.equalsIgnoreCase("u") && sql.startsWith("&\"", end)) {
            throw new Refusal("A U&\"..\" name cannot be checked. Write the name's own characters.");
        }
        boolean escapes = traits.contains(ESCAPE_PREFIXES) && sql.startsWith("'", end);
        boolean raw = traits.contains(RAW_PREFIX) && (sql.startsWith("'", end) || sql.startsWith("\"", end));
        if ((escapes || raw) && at > 0 && "0123456789.@$".indexOf(sql.charAt(at - 1)) >= 0 && word.length() <= 2) {
            throw new Refusal("It is unclear whether " + word + " is the prefix of a string. Put a space before it.");
        }
        if (escapes && word.equalsIgnoreCase("e")) {
            at = end;
            quoted(Kind.STRING, closing('\'', true));
            afterEscapeString = tokens.size();
        } else if (raw && word.equalsIgnoreCase("r")) {
            at = end;
            quoted(Kind.STRING, closing(sql.charAt(at), false));
        } else {
            add(Kind.WORD, word, end);
        }
    }

    private void checkCharacters(String word) throws Refusal {
        // To SQLite it is a space.
        if (word.contains("\uFEFF")) {
            throw new Refusal("The SQL has a byte order mark (U+FEFF). Remove it.");
        }
        // PostgreSQL and its JDBC driver differ on which of these characters belong to a name or a tag.
        if (traits.contains(DOLLAR_QUOTES) && word.contains("$") && word.chars().anyMatch(c -> c > 0x7f)) {
            throw new Refusal("A name or dollar-quote tag mixes $ with characters beyond ASCII. Quote or rename it.");
        }
        if (traits.contains(SPARK_TOKENS) && !SPARK_NAME.matcher(word).matches()) {
            throw new Refusal("A name has $, an unusual space or a symbol in it. Remove it, or use backticks.");
        }
    }

    private void symbol(char symbol) throws Refusal {
        if (traits.contains(TCL_PARAMETERS) && "$@:#".indexOf(symbol) >= 0) {
            throw new Refusal("A parameter (" + symbol + "name) has no value here. Write the value itself.");
        }
        if (traits.contains(SPARK_TOKENS) && (symbol == '$' || sql.startsWith("://", at))) {
            throw new Refusal("A bare $ or :// cannot be checked. Put a string in '..' and a path in backticks.");
        }
        add(Kind.SYMBOL, String.valueOf(symbol), at + 1);
    }

    /** Returns where the quote that opens at the current position closes, or -1. */
    private int closing(char quote, boolean backslashEscapes) {
        for (int i = at + 1; i < sql.length(); i++) {
            if (sql.charAt(i) == quote) {
                return i;
            }
            if (backslashEscapes && sql.charAt(i) == '\\') {
                i++;
            }
        }
        return -1;
    }

    /** MariaDB reads {@code ]]} as one bracket of the name. To SQLite it is a syntax error. */
    private int closingBracket() {
        int close = sql.indexOf(']', at);
        while (close >= 0 && sql.startsWith("]]", close)) {
            close = sql.indexOf(']', close + 2);
        }
        return close;
    }

    private void quoted(Kind kind, int close) {
        if (close < 0) {
            add(Kind.UNCLOSED_QUOTE, sql.substring(at, at + 1), sql.length());
        } else {
            add(kind, sql.substring(at + 1, close), close + 1);
        }
    }

    private boolean sees(Pattern pattern) {
        return matcher.usePattern(pattern).region(at, sql.length()).lookingAt();
    }

    private void add(Kind kind, String text, int end) {
        tokens.add(new Token(kind, text.toLowerCase(Locale.ROOT)));
        at = end;
    }
}
