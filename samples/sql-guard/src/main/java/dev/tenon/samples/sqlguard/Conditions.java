package dev.tenon.samples.sqlguard;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Checks that a WHERE picks rows by their values. It finds conditions that hold for every row by their form, such as
 * {@code 1 = 1} or {@code a = 1 OR a <> 1}. One that does so only for this data, such as {@code id > 0}, passes.
 */
final class Conditions {
    private static final int MAX_DEPTH = 20;
    private static final Set<String> SUBQUERIES = Token.words("select table values");
    private static final Set<String> TRUTHS = Token.words("true false unknown");

    private final Dialect dialect;

    private Conditions(Dialect dialect) {
        this.dialect = dialect;
    }

    static void check(Dialect dialect, Statement condition) throws Refusal {
        if (condition.has(SUBQUERIES)) {
            throw new Refusal("A subquery hides which rows are meant. Select their keys first, and list those.");
        }
        Comparisons.checkOperators(condition);
        if (!new Conditions(dialect).picksRows(condition, false, 0)) {
            throw new Refusal("This WHERE may hold for every row. Compare a column with a value, as in WHERE id = 7.");
        }
    }

    /** Under a negation, any part that is never true could make the whole always true. */
    private boolean picksRows(Statement condition, boolean negated, int depth) throws Refusal {
        if (depth > MAX_DEPTH) {
            throw new Refusal("The WHERE is nested too deeply. Simplify it.");
        }
        List<Statement> alternatives = split(condition, "or", "|");
        boolean any = alternatives.size() > 1;
        List<Statement> parts = any ? alternatives : split(condition, "and", "&");
        if (parts.size() > 1) {
            int picking = 0;
            for (Statement part : parts) {
                picking += picksRows(part, negated, depth + 1) ? 1 : 0;
            }
            return (any || negated) ? (picking == parts.size() && areUnrelated(condition)) : picking > 0;
        }
        int size = condition.size();
        if (condition.at(0).is("(") && condition.after(0) == size) {
            return picksRows(condition.part(1, size - 1), negated, depth + 1);
        }
        if (condition.at(0).is("not") || condition.at(0).is("!")) {
            return picksRows(condition.part(1, size), true, depth + 1);
        }
        int is = condition.at(size - 2).is("not") ? size - 3 : size - 2;
        if (condition.at(size - 1).isAny(TRUTHS) && condition.at(is).is("is")) {
            return picksRows(condition.part(0, is), true, depth + 1);
        }
        return Comparisons.picksRows(dialect, condition);
    }

    /** Two tests of the same operands can cover all rows between them, and so can alternatives that hold an AND. */
    private boolean areUnrelated(Statement condition) throws Refusal {
        Statement flat = condition.without(Set.of("(", ")"));
        List<Statement> alternatives = split(flat, "or", "|");
        Set<Set<Token>> seen = new HashSet<>();
        for (Statement alternative : alternatives) {
            List<Statement> tests = split(alternative, "and", "&");
            if (tests.size() > 1 && alternatives.size() > 1) {
                throw new Refusal(
                        "A WHERE with AND inside OR may hold for every row. Send each alternative by itself.");
            }
            if (!tests.stream().allMatch(test -> seen.add(Comparisons.operands(test)))) {
                return false;
            }
        }
        return true;
    }

    /** Splits outside parentheses and CASE. MySQL also spells the word as a doubled symbol. */
    private List<Statement> split(Statement condition, String word, String symbol) {
        List<Statement> parts = new ArrayList<>();
        int start = 0;
        int cases = 0;
        boolean inBetween = false;
        for (int i = 0; i < condition.size(); i = condition.after(i)) {
            Token token = condition.at(i);
            boolean doubled = dialect == Dialect.MYSQL
                    && token.is(symbol)
                    && condition.at(i + 1).is(symbol);
            if (token.is("case")) {
                cases++;
            } else if (cases > 0) {
                cases -= token.is("end") ? 1 : 0;
            } else if (token.is("between") || (inBetween && token.is("and"))) {
                inBetween = token.is("between");
            } else if (token.is(word) || doubled) {
                parts.add(condition.part(start, i));
                start = i + (doubled ? 2 : 1);
            }
        }
        parts.add(condition.part(start, condition.size()));
        return parts;
    }
}
