package dev.tenon.samples.sqlguard;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Checks that a statement stays within some of a server's databases. */
final class Reach {
    private static final Set<String> ON_ROWS = Token.words("insert update delete replace merge with truncate");
    private static final Set<String> ON_OBJECTS = Token.words("create alter drop");
    private static final Set<String> MODIFIERS = Token.words("or replace unique temporary unlogged materialized");
    private static final Set<String> OBJECTS = Token.words("table view index");
    private static final Set<String> LISTS = Token.words("databases schemas catalogs");

    private Reach() {}

    /** Refuses a write that may act on the whole server, or run SQL that the text does not show. */
    static void checkWrite(Statement statement) throws Refusal {
        int at = 1;
        while (statement.at(at).isAny(MODIFIERS)) {
            at++;
        }
        boolean dropsSeveral = statement.at(0).is("drop") && statement.has(Set.of(","));
        if (!statement.at(0).isAny(ON_ROWS)
                && !(statement.at(0).isAny(ON_OBJECTS) && statement.at(at).isAny(OBJECTS) && !dropsSeveral)) {
            throw new Refusal("This statement may act beyond one database. Change rows, or one table, view or index.");
        }
    }

    /** Which qualifier is a database and which a table cannot always be told, so none may spell another database. */
    static void checkNames(Dialect dialect, Statement statement, Collection<String> allowed, Collection<String> all)
            throws Refusal {
        boolean show = statement.at(0).is("show");
        if (show && (statement.at(1).isAny(LISTS) || statement.at(2).isAny(LISTS))) {
            throw new Refusal("This would list other databases.");
        }
        List<String> own = allowed.stream().map(Token::fold).toList();
        List<String> others = all.stream()
                .filter(name -> !allowed.contains(name))
                .map(Token::fold)
                .toList();
        for (int i = 0; i < statement.size(); i++) {
            Token token = statement.at(i);
            boolean qualifies = statement.at(i + 1).is(".");
            if (!qualifies && !show) {
                continue;
            }
            String text = Token.fold(token.text());
            // On MySQL the first of three names is a database, and on Doris a catalog of further databases.
            boolean ofThree =
                    dialect == Dialect.MYSQL && qualifies && statement.at(i + 3).is(".");
            if ((ofThree && !own.contains(text)) || others.stream().anyMatch(name -> spells(text, name))) {
                throw new Refusal(token.shown() + " names another database. If it is a table, give it an alias.");
            }
        }
    }

    static boolean mentions(Statement statement, Collection<String> names) {
        List<String> folded = names.stream().map(Token::fold).toList();
        return IntStream.range(0, statement.size())
                .mapToObj(statement::at)
                .filter(token -> token.kind() != Token.Kind.STRING)
                .map(token -> Token.fold(token.text()))
                .distinct()
                .anyMatch(text -> folded.stream().anyMatch(name -> spells(text, name)));
    }

    /** A name that begins with a digit or holds a quote comes as several tokens, of which this may be the last. */
    private static boolean spells(String text, String name) {
        return name.equals(text) || (name.endsWith(text) && name.matches("(?s)[\\d$].*|.*[`\"].*"));
    }
}
