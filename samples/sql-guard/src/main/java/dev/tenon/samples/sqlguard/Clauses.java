package dev.tenon.samples.sqlguard;

import java.util.Set;

/** Finds the keywords that make a statement write or lock although it began as a read. */
final class Clauses {
    /** MERGE and UPSERT need an INTO, which is refused by itself. */
    private static final Set<String> WRITES = Set.of("insert", "update", "delete", "replace");

    private static final Set<String> ALSO_FUNCTIONS = Set.of("insert", "replace");
    private static final Set<String> BEFORE_A_NAME = Set.of(".", "as");
    private static final Set<String> AFTER_A_NAME = Set.of(",", ")", "=", ";");
    private static final Set<String> LOCK_STRENGTHS = Set.of("update", "share", "no", "key");

    private Clauses() {}

    static void check(Dialect dialect, Statement statement) throws Refusal {
        for (int i = 0; i < statement.size(); i++) {
            Token previous = statement.at(i - 1);
            Token token = statement.at(i);
            Token next = statement.at(i + 1);
            if ((token.is("for") && next.isAny(LOCK_STRENGTHS))
                    || (previous.is("lock") && token.is("in") && next.is("share"))) {
                throw new Refusal("FOR UPDATE and FOR SHARE lock rows. Remove the locking clause.");
            }
            if (token.isAny(WRITES) && !isName(previous, token, next)) {
                throw new Refusal(token.shown() + " changes data. If it is the name of a column, quote it.");
            }
            if (token.is("into")) {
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

    /** Whether the word stands where no statement can begin. */
    private static boolean isName(Token previous, Token word, Token next) {
        return previous.isAny(BEFORE_A_NAME)
                || next.isAny(AFTER_A_NAME)
                || (word.isAny(ALSO_FUNCTIONS) && next.is("("));
    }
}
