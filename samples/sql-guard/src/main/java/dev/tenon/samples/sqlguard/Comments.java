package dev.tenon.samples.sqlguard;

import static dev.tenon.samples.sqlguard.Trait.ACTIVE_COMMENTS;
import static dev.tenon.samples.sqlguard.Trait.CONTINUED_COMMENTS;
import static dev.tenon.samples.sqlguard.Trait.DASHES_NEED_SPACE;
import static dev.tenon.samples.sqlguard.Trait.HASH_COMMENTS;
import static dev.tenon.samples.sqlguard.Trait.NESTED_COMMENTS;

import java.util.Set;
import java.util.regex.Pattern;

/** Finds the end of a comment, and refuses one that a server or driver may run or end elsewhere. */
record Comments(String sql, Set<Trait> traits) {
    static final int UNCLOSED = -1;

    private static final Pattern EXECUTABLE = Pattern.compile("/\\*[MmTt]?!");
    private static final Pattern PLAIN_HINT = Pattern.compile("(?is)/\\*\\+(?!.*set_var)[\\w\\s(),.@=]*\\*/");

    /** Returns the position after the comment at {@code start}, {@code start} if there is none, or UNCLOSED. */
    int end(int start) throws Refusal {
        if (sql.startsWith("/*", start)) {
            return blockEnd(start);
        }
        boolean hash = traits.contains(HASH_COMMENTS) && sql.charAt(start) == '#';
        return hash || dashesAt(start) ? lineEnd(start) : start;
    }

    private boolean dashesAt(int start) {
        if (!sql.startsWith("--", start)) {
            return false;
        }
        char next = start + 2 < sql.length() ? sql.charAt(start + 2) : ' ';
        return !traits.contains(DASHES_NEED_SPACE) || next <= ' ' || next == 0x7f;
    }

    private int lineEnd(int start) throws Refusal {
        int newline = sql.indexOf('\n', start);
        int end = newline < 0 ? sql.length() : newline;
        String comment = sql.substring(start, end);
        if (comment.stripTrailing().contains("\r")) {
            throw new Refusal("Databases differ on whether a lone carriage return ends a comment. Use line feeds.");
        }
        if (traits.contains(CONTINUED_COMMENTS) && newline >= 0 && comment.endsWith("\\")) {
            throw new Refusal("A comment that ends in a backslash may swallow the next line. Remove the backslash.");
        }
        return end;
    }

    private int blockEnd(int start) throws Refusal {
        int depth = 0;
        int at = start;
        while (at < sql.length()) {
            if (sql.startsWith("/*", at) && (depth == 0 || traits.contains(NESTED_COMMENTS))) {
                checkOpening(at, depth);
                depth++;
                at += 2;
            } else if (sql.startsWith("*/", at)) {
                at += 2;
                if (--depth == 0) {
                    checkHint(sql.substring(start, at));
                    return at;
                }
            } else {
                at++;
            }
        }
        return UNCLOSED;
    }

    private void checkOpening(int at, int depth) throws Refusal {
        // PostgreSQL's JDBC driver takes these three characters for a whole comment.
        if (sql.startsWith("/*/", at)) {
            throw new Refusal("Drivers differ on whether /*/ ends a comment. Put a space after /*.");
        }
        if (!traits.contains(ACTIVE_COMMENTS)) {
            return;
        }
        if (EXECUTABLE.matcher(sql).region(at, sql.length()).lookingAt()) {
            throw new Refusal("A /*! comment may be run as code. Remove it, or write its content as plain SQL.");
        }
        if (depth > 0 && sql.startsWith("/*+", at)) {
            throw new Refusal("A /*+ hint inside a comment makes the comment's end uncertain. Remove the hint.");
        }
    }

    private void checkHint(String comment) throws Refusal {
        if (traits.contains(ACTIVE_COMMENTS)
                && comment.startsWith("/*+")
                && !PLAIN_HINT.matcher(comment).matches()) {
            throw new Refusal("A /*+ hint may hold only bare names and numbers, and no SET_VAR. Remove the hint.");
        }
    }
}
