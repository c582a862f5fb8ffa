package dev.tenon.samples.sqlguard;

import java.util.Set;

/** Checks that a statement inserts the rows that it lists, or changes those of one table that its condition picks. */
final class RowChanges {
    private static final Set<String> ROWS = Token.words("values");
    private static final Set<String> MYSQL_ROWS = Token.words("values value set");
    private static final Set<String> QUERIES = Token.words("select table with union except intersect");
    private static final Set<String> BEFORE_A_NAME = Token.words("into as");
    private static final Set<String> MORE_TABLES = Token.words(", ( join straight_join using");
    private static final Set<String> TABLE_OPTIONS = Token.words("overriding portion indexed");
    private static final Set<String> AFTER_AN_OPTION = Token.words("system user of by");
    private static final Set<String> AFTER_THE_CONDITION = Token.words("returning order limit");

    private RowChanges() {}

    static void check(Dialect dialect, Statement statement) throws Refusal {
        Token first = statement.at(0);
        if (statement.at(1).is("or") && statement.at(2).is("replace")) {
            throw new Refusal("OR REPLACE deletes the rows that are in the way. Leave it out.");
        }
        if (first.is("insert")) {
            checkInsert(dialect, statement);
        } else if (first.is("update") || first.is("delete")) {
            checkChange(dialect, statement);
        } else {
            throw notARowChange();
        }
        Clauses.checkLocks(statement);
        checkOptions(statement);
    }

    private static void checkOptions(Statement statement) throws Refusal {
        for (int i = 0; i < statement.size(); i++) {
            if (statement.at(i).isAny(TABLE_OPTIONS) && statement.at(i + 1).isAny(AFTER_AN_OPTION)) {
                throw new Refusal(statement.at(i).shown() + " is no part of an ordinary change. Leave it out.");
            }
        }
    }

    private static void checkInsert(Dialect dialect, Statement statement) throws Refusal {
        Set<String> openers = dialect == Dialect.MYSQL ? MYSQL_ROWS : ROWS;
        int rows = statement.find(openers, 0);
        while (statement.at(rows - 1).isAny(BEFORE_A_NAME) && rows < statement.size()) {
            rows = statement.find(openers, rows + 1);
        }
        if (statement.find(Set.of("into"), 0) > rows
                || rows == statement.size()
                // After a query in parentheses, the word is a column's name.
                || statement.part(0, rows).has(Set.of("select", "table"))
                || statement.find(QUERIES, 0) < statement.size()) {
            throw new Refusal("An INSERT must list its rows, as in INSERT INTO t (a) VALUES (1).");
        }
        if (statement.find(Set.of("update"), rows) < statement.size()) {
            throw new Refusal("This INSERT can overwrite rows. Send an INSERT or an UPDATE instead.");
        }
    }

    private static void checkChange(Dialect dialect, Statement statement) throws Refusal {
        int where = statement.find(Set.of("where"), 0);
        if (where == statement.size()) {
            throw notARowChange();
        }
        boolean oneTable = statement.at(0).is("delete")
                ? statement.at(1).is("from") && !statement.part(0, where).has(MORE_TABLES)
                : !statement.part(0, statement.find(Set.of("set"), 0)).has(MORE_TABLES)
                        && !hasFromClause(statement.part(0, where));
        if (!oneTable) {
            throw new Refusal("Name one table, as in UPDATE t SET .. WHERE or DELETE FROM t WHERE, with no join.");
        }
        Conditions.check(dialect, statement.part(where + 1, statement.find(AFTER_THE_CONDITION, where)));
    }

    private static boolean hasFromClause(Statement update) {
        int from = update.find(Set.of("from"), 0);
        while (from < update.size() && update.at(from - 1).is("distinct")) {
            from = update.find(Set.of("from"), from + 1);
        }
        return from < update.size();
    }

    private static Refusal notARowChange() {
        return new Refusal("Begin with INSERT, or with an UPDATE or DELETE that has a WHERE of its own.");
    }
}
