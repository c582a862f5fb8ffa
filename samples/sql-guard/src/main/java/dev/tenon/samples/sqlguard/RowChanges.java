package dev.tenon.samples.sqlguard;

import java.util.Set;

/** Checks that a statement is an INSERT, or an UPDATE or DELETE that says which rows it means. */
final class RowChanges {
    private static final Set<String> NEED_WHERE = Set.of("update", "delete");

    private RowChanges() {}

    static void check(Statement statement) throws Refusal {
        Token first = statement.at(0);
        if (!first.is("insert") && !(first.isAny(NEED_WHERE) && hasOwnWhere(statement))) {
            throw new Refusal("Begin with INSERT, or with an UPDATE or DELETE that has a WHERE of its own.");
        }
    }

    private static boolean hasOwnWhere(Statement statement) {
        int at = 0;
        while (at < statement.size() && !statement.at(at).is("where")) {
            at = statement.at(at).is("(") ? statement.afterGroup(at) : at + 1;
        }
        return at < statement.size();
    }
}
