package dev.tenon.samples.sqlguard;

import java.util.Set;
import java.util.stream.IntStream;

/** Finds the keywords that make a statement write or lock although it began as a read. */
final class Clauses {
    /** MERGE and UPSERT need an INTO, which is refused by itself. */
    private static final Set<String> WRITES = Set.of("insert", "update", "delete", "replace");

    private static final Set<String> ALSO_FUNCTIONS = Set.of("insert", "replace");
    private static final Set<String> BEFORE_A_NAME = Token.words("""
            . , = < > + - / % | as select distinct from join on where having and or not case when then else""");
    private static final Set<String> AFTER_A_NAME = Token.words(", ) ; = < > ! + - / % |");
    private static final Set<String> AFTER_AN_INSERT = Token.words("into overwrite with");
    private static final Set<String> BEFORE_BY = Token.words("order group partition");
    private static final Set<String> BEFORE_A_TARGET =
            Token.words("insert replace merge ignore delayed low_priority high_priority");

    private Clauses() {}

    /** A statement that is {@code onlyPlanned} may be a write, since it does not run. */
    static void check(Dialect dialect, Statement statement, boolean onlyPlanned) throws Refusal {
        checkLocks(statement);
        for (int i = 0; i < statement.size(); i++) {
            Token previous = statement.at(i - 1);
            Token token = statement.at(i);
            Token next = statement.at(i + 1);
            if (!onlyPlanned && beginsAWrite(dialect, statement, i)) {
                throw new Refusal(token.shown() + " changes data. If it is the name of a column, quote it.");
            }
            if (token.is("into") && !(onlyPlanned && previous.isAny(BEFORE_A_TARGET))) {
                throw new Refusal("INTO writes to a table, file or variable. Remove it to get the rows.");
            }
            if (previous.is("next") && token.is("value") && next.is("for")) {
                throw new Refusal("NEXT VALUE FOR advances a sequence. Select from the sequence instead.");
            }
            if (dialect == Dialect.DATABRICKS && token.is("using") && !next.is("(")) {
                throw new Refusal("TRANSFORM ... USING runs a script. Use SQL functions instead.");
            }
        }
    }

    static void checkLocks(Statement statement) throws Refusal {
        for (int i = 0; i < statement.size(); i++) {
            Token first = statement.at(i + 1);
            Token second = statement.at(i + 2);
            // In PIVOT (.. FOR share IN ..) the word names a column.
            boolean strength = ((first.is("update") || first.is("share")) && !second.is("in"))
                    || (first.is("no") && second.is("key"))
                    || (first.is("key") && second.is("share"));
            if ((statement.at(i).is("for") && strength)
                    || (statement.at(i).is("lock") && first.is("in") && second.is("share"))) {
                throw new Refusal("FOR UPDATE and FOR SHARE lock rows. Remove the locking clause.");
            }
        }
    }

    static boolean hasAWrite(Dialect dialect, Statement statement) {
        return IntStream.range(0, statement.size())
                .anyMatch(i -> !statement.at(i - 1).is("for") && beginsAWrite(dialect, statement, i));
    }

    /** Whether the token is a writing keyword in a place where a statement could begin. */
    private static boolean beginsAWrite(Dialect dialect, Statement statement, int index) {
        Token previous = statement.at(index - 1);
        Token word = statement.at(index);
        Token next = statement.at(index + 1);
        if (word.is("insert") && next.isAny(AFTER_AN_INSERT)) {
            // Spark reserves no word, so any may be the alias that stands before this.
            return true;
        }
        boolean isName = previous.isAny(BEFORE_A_NAME)
                || (previous.is("by") && statement.at(index - 2).isAny(BEFORE_BY))
                || (previous.is("for") && next.is("in"))
                || next.isAny(AFTER_A_NAME)
                || (word.isAny(ALSO_FUNCTIONS) && (next.is("(") || next.is("from")))
                // Without an INTO, only MySQL's REPLACE writes, and there it is reserved.
                || (word.is("replace") && !next.is("into") && (dialect != Dialect.MYSQL || previous.is("(")));
        return word.isAny(WRITES) && !isName;
    }
}
