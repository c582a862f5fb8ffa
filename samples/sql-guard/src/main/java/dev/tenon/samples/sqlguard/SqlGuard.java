package dev.tenon.samples.sqlguard;

import dev.tenon.samples.sqlguard.Token.Kind;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Checks SQL that a model wrote. Each method returns nothing for a text that passes, and otherwise a reason that the model
 * can act on.
 *
 * <p>Where a server's settings decide how quotes and comments are read, the text must pass under all of them, unless a
 * {@link Syntax.Session} says which applies. What a
 * user-defined function or a view does cannot be seen in the text, so the account's grants remain the real boundary.
 */
public final class SqlGuard {
    private static final int MAX_LENGTH = 1_000_000;
    private static final Set<String> TRANSACTION_WORDS =
            Set.of("begin", "savepoint", "commit", "end", "rollback", "abort");

    private SqlGuard() {}

    /** Says why the text is not exactly one statement that plainly only reads. */
    public static Optional<String> whyNotARead(Syntax syntax, String sql) {
        return check(syntax, sql, statement -> checkRead(syntax.dialect(), statement));
    }

    /** Whether the text is one statement that is meant to change data or the schema, so that leave to write would help. */
    public static boolean isAWrite(Syntax syntax, String sql) {
        return holds(
                syntax,
                sql,
                statement -> Openings.beginsAsAWrite(statement) || Clauses.hasAWrite(syntax.dialect(), statement));
    }

    /**
     * Says why the text is not one {@code INSERT} of listed rows, or one {@code UPDATE} or {@code DELETE} of one table whose
     * {@code WHERE} picks rows by their values. It may call {@code nextval} and the functions that a read may.
     */
    public static Optional<String> whyNotARowChange(Syntax syntax, String sql) {
        return check(syntax, sql, statement -> {
            RowChanges.check(syntax.dialect(), statement);
            Functions.check(syntax.dialect(), statement, Set.of("nextval"));
        });
    }

    /** Says why the text is not exactly one statement, of whatever kind. A body with semicolons counts as several. */
    public static Optional<String> whyNotOneStatement(Syntax syntax, String sql) {
        return check(syntax, sql, statement -> {});
    }

    /** Says why the text is not one statement, or is one that begins or ends a transaction or picks a database. */
    public static Optional<String> whyNotSelfContained(Syntax syntax, String sql) {
        return check(syntax, sql, statement -> {
            Token first = statement.at(0);
            if (first.isAny(TRANSACTION_WORDS)
                    || (first.is("start") && statement.at(1).is("transaction"))) {
                throw new Refusal("Each call commits by itself, so a transaction cannot span calls.");
            }
            if (first.is("use")) {
                throw new Refusal("USE would not outlast the call. Name the database in each call instead.");
            }
        });
    }

    /**
     * Says why the text may reach beyond the allowed databases. A view or routine can still do so unseen.
     *
     * @param all the databases that a name in this session can reach
     */
    public static Optional<String> whyNotWithin(
            Syntax syntax, String sql, Collection<String> allowed, Collection<String> all) {
        boolean isRead = whyNotARead(syntax, sql).isEmpty();
        return check(syntax, sql, statement -> {
            if (!isRead) {
                Reach.checkWrite(statement);
                Functions.check(syntax.dialect(), statement, Set.of("nextval", "setval"));
            }
            Reach.checkNames(syntax.dialect(), statement, allowed, all);
        });
    }

    /** Whether the text is an {@code EXPLAIN} that only plans what may be a write. */
    public static boolean plansAWrite(Syntax syntax, String sql) {
        return holds(syntax, sql, statement -> Openings.check(syntax.dialect(), statement));
    }

    /** Whether the text has one of the names, in any letter case, or cannot be read. */
    public static boolean mayMention(Syntax syntax, String sql, Collection<String> names) {
        return !holds(syntax, sql, statement -> !Reach.mentions(statement, names));
    }

    private interface Property {
        boolean of(Statement statement) throws Refusal;
    }

    private static boolean holds(Syntax syntax, String sql, Property property) {
        return check(syntax, sql, statement -> {
                    if (!property.of(statement)) {
                        throw new Refusal("It does not hold.");
                    }
                })
                .isEmpty();
    }

    private static void checkRead(Dialect dialect, Statement statement) throws Refusal {
        boolean onlyPlanned = Openings.check(dialect, statement);
        Clauses.check(dialect, statement, onlyPlanned);
        Functions.check(dialect, statement, Set.of());
    }

    private interface Rule {
        void check(Statement statement) throws Refusal;
    }

    private static Optional<String> check(Syntax syntax, String sql, Rule rule) {
        List<Set<Trait>> readings = Trait.readings(syntax);
        try {
            checkUsual(sql, readings.get(0), rule);
        } catch (Refusal refusal) {
            return Optional.of(refusal.reason());
        }
        try {
            for (Set<Trait> reading : readings.subList(1, readings.size())) {
                checkUnusual(sql, reading, rule);
            }
        } catch (Refusal refusal) {
            return Optional.of("Some server settings read this text's quotes or comments differently. Write a quote"
                    + " inside a string as '', put no backslash before a quote, and drop the comments. Read that way: "
                    + refusal.reason());
        }
        return Optional.empty();
    }

    private static void checkUsual(String sql, Set<Trait> reading, Rule rule) throws Refusal {
        if (sql.length() > MAX_LENGTH) {
            throw new Refusal("The SQL is longer than " + MAX_LENGTH + " characters. Shorten it.");
        }
        if (sql.indexOf('\0') >= 0) {
            throw new Refusal("The SQL has a NUL character. Remove it.");
        }
        List<Token> tokens = Lexer.tokens(sql, reading);
        if (tokens.stream().allMatch(token -> token.is(";"))) {
            throw new Refusal("The SQL is empty. Send one statement.");
        }
        Token last = tokens.get(tokens.size() - 1);
        if (last.kind() == Kind.UNCLOSED_QUOTE) {
            throw new Refusal("A quote that opens with " + last.text() + " is never closed.");
        }
        if (last.kind() == Kind.UNCLOSED_COMMENT) {
            throw new Refusal("A comment that opens with /* is never closed.");
        }
        checkAtMostOne(Statement.split(tokens), rule);
    }

    /** Under another reading, ordinary SQL often ends in an open quote. That statement cannot run, so it is harmless. */
    private static void checkUnusual(String sql, Set<Trait> reading, Rule rule) throws Refusal {
        List<Token> tokens = Lexer.tokens(sql, reading).stream()
                .filter(token -> token.kind() != Kind.UNCLOSED_COMMENT)
                .toList();
        List<Statement> runnable = Statement.split(tokens).stream()
                .filter(statement -> statement.at(statement.size() - 1).kind() != Kind.UNCLOSED_QUOTE)
                .toList();
        checkAtMostOne(runnable, rule);
    }

    private static void checkAtMostOne(List<Statement> statements, Rule rule) throws Refusal {
        if (statements.size() > 1) {
            throw new Refusal("There are " + statements.size() + " statements. Send one at a time.");
        }
        for (Statement statement : statements) {
            rule.check(statement);
        }
    }
}
