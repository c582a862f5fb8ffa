package dev.tenon.samples.sqlguard;

import static java.util.stream.Collectors.toSet;

import dev.tenon.samples.sqlguard.Token.Kind;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Looks at one test of a condition, with no AND or OR of its own. */
final class Comparisons {
    private static final Set<String> OPERATORS = Token.words("= < > ! is not distinct from like ilike in between");
    private static final Set<String> UNCOMMON =
            Token.words("glob match against sounds isnull symmetric asymmetric xor");
    private static final Set<String> AFTER_IS = Token.words("null true false unknown distinct");
    private static final Set<String> BEFORE_A_VALUE =
            Token.words("and or not between like ilike case when then else from in");
    private static final Set<String> BEFORE_NO_COLUMN = Token.words(": @ ) ] $ ?");
    private static final Set<String> NOT_COLUMNS = Token.words("""
            null true false unknown default not case when interval array binary char signed unsigned decimal both
            leading trailing user session_user system_user localtime localtimestamp utc_date utc_time utc_timestamp
            current current_catalog current_date current_role current_schema current_time current_timestamp
            current_user like ilike in between regexp rlike similar""");

    private Comparisons() {}

    /** Refuses operators whose effect on a condition is not worked out here. */
    static void checkOperators(Statement condition) throws Refusal {
        for (int i = 0; i < condition.size(); i++) {
            Token token = condition.at(i);
            Token next = condition.at(condition.at(i + 1).is("not") ? i + 2 : i + 1);
            boolean infix = i > 0 && !startsAValue(condition.at(i - 1));
            boolean negated =
                    condition.at(i - 1).is("not") || condition.at(i - 1).is("between");
            // In SQLite, a name after IN is a table.
            boolean inATable = token.is("in") && !condition.at(i + 1).is("(") && !condition.has(Set.of("position"));
            if (inATable
                    || ((infix || negated) && token.isAny(UNCOMMON))
                    || (token.is("is") && !next.isAny(AFTER_IS))) {
                throw new Refusal("This use of " + token.shown()
                        + " cannot be checked. Write the WHERE with =, <, >, IN, LIKE, BETWEEN or IS NULL.");
            }
        }
    }

    /** Whether the test reads a column, and does not compare it with itself or with a pattern that fits all. */
    static boolean picksRows(Dialect dialect, Statement test) {
        if (IntStream.range(0, test.size()).noneMatch(i -> isColumn(dialect, test, i))) {
            return false;
        }
        int operator = test.find(OPERATORS, 0);
        List<Token> left = bare(test.part(0, operator));
        List<Token> right = bare(test.part(operator, test.size()));
        boolean fitsAll = test.has(Set.of("like", "ilike"))
                && right.stream().anyMatch(token -> token.text().matches("%+"))
                && right.stream().allMatch(token -> token.text().matches("%+"));
        return !left.equals(right) && !fitsAll;
    }

    /** The names and values of a test, whatever it does with them. */
    static Set<Token> operands(Statement test) {
        return bare(test).stream().filter(token -> !token.is(",")).collect(toSet());
    }

    /** Leaves out operators, parentheses, a name's quotes and its table. */
    private static List<Token> bare(Statement side) {
        Statement rest = side.without(OPERATORS).without(Set.of("(", ")"));
        return IntStream.range(0, rest.size())
                .filter(i -> !rest.at(i).is(".") && !rest.at(i + 1).is("."))
                .mapToObj(rest::at)
                .map(token -> token.isName() ? new Token(Kind.WORD, token.text()) : token)
                .toList();
    }

    private static boolean isColumn(Dialect dialect, Statement test, int index) {
        Token token = test.at(index);
        Token next = test.at(index + 1);
        boolean mayBeAString = dialect == Dialect.MYSQL && token.kind() == Kind.DOUBLE_QUOTED;
        int start = index;
        while (test.at(start - 1).is(".") && start > index - 4) {
            start -= 2;
        }
        // CONVERT(1, date) ends in a type.
        boolean mayBeAType = test.at(index - 1).is(",") && next.is(")") && test.has(Set.of("convert"));
        return token.isName()
                && !mayBeAType
                && !mayBeAString
                && !NOT_COLUMNS.contains(token.text())
                && startsAValue(test.at(start - 1))
                && !test.at(index - 2).is("extract")
                // These follow a function, a schema and the type of a literal.
                && !next.isAny(Set.of("(", ".", "with", "without", "precision"))
                && next.kind() != Kind.STRING;
    }

    private static boolean startsAValue(Token previous) {
        return previous.kind() == Kind.SYMBOL ? !previous.isAny(BEFORE_NO_COLUMN) : previous.isAny(BEFORE_A_VALUE);
    }
}
