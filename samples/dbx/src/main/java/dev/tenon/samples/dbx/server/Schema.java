package dev.tenon.samples.dbx.server;

import static java.util.stream.Collectors.joining;

import dev.tenon.ToolException;
import dev.tenon.samples.dbx.database.Catalog;
import dev.tenon.samples.dbx.database.Catalog.Name;
import dev.tenon.samples.dbx.table.Cell;
import dev.tenon.samples.dbx.table.Table;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows one schema's tables. Where it finds nothing, it says where to look, within what the call may see. */
final class Schema {
    private static final int MAX_HINTS = 20;
    private static final List<String> HEADINGS = List.of("Column", "Type", "Nullable", "Default", "Comment");
    private static final Set<String> BUILT_IN =
            Set.of("information_schema", "pg_catalog", "mysql", "performance_schema", "sys");
    private static final String PART = "(\"[^\"]*+\"|`[^`]*+`|\\[[^]]*+]|[^.\"`\\[][^.]*+)";
    private static final Pattern QUALIFIED = Pattern.compile("(?:(?:" + PART + "\\.)?" + PART + "\\.)?" + PART);

    private final Target target;
    private final Catalog catalog;
    private final String name;
    private @Nullable List<Name> visible;

    Schema(Target target, Catalog catalog, @Nullable String asked) {
        this.target = target;
        this.catalog = catalog;
        this.name = target.schema(catalog, asked);
    }

    /** Returns each table's name, type and comment. */
    List<List<String>> tables() {
        if (name.isEmpty()) {
            throw new ToolException(
                    "This connection has no default database. Pass one from dbx_list_databases as database.");
        }
        return catalog.tables(name);
    }

    String noTables() {
        String others = listed(visible().stream().map(Name::schema).filter(schema -> !BUILT_IN.contains(schema)));
        return "No tables found." + (others.isEmpty() ? "" : " These schemas have tables: " + others + ".")
                + otherDatabases();
    }

    /** Describes the tables that were asked for, or else the first of the schema. */
    String overview(List<String> asked, int limit) {
        List<List<String>> all = tables();
        List<String> names =
                asked.isEmpty() ? all.stream().map(table -> table.get(0)).toList() : asked;
        if (names.isEmpty()) {
            return noTables();
        }
        StringJoiner text = new StringJoiner("\n\n");
        text.add("Connection: " + line(target.saved().name())
                + (target.database().isEmpty() ? "" : "\nDatabase: " + line(target.database()))
                + "\nSchema: " + line(name));
        for (String table : names.subList(0, Math.min(limit, names.size()))) {
            text.add("## " + line(table)
                    + all.stream()
                            .filter(row -> row.get(0).equals(table))
                            .map(row -> "\nType: " + row.get(1)
                                    + (row.get(2).isEmpty() ? "" : "\nComment: " + line(row.get(2))))
                            .collect(joining()));
            text.add(describe(table));
        }
        if (names.size() > limit) {
            text.add(limit + " of " + names.size() + " tables are shown. Name others in tables, or raise max_tables.");
        }
        return text.toString();
    }

    /** Also finds a table that is named in another letter case, in quotes or with its schema. */
    String describe(String table) {
        List<List<String>> exact = catalog.columns(new Name(name, table));
        if (!exact.isEmpty()) {
            return Table.ofText(HEADINGS, exact).markdown();
        }
        Name asked = parse(table);
        List<Name> found = Stream.<Predicate<Name>>of(
                        asked::equals, other -> isAlike(other, new Name(name, table)), other -> isAlike(other, asked))
                .map(test -> visible().stream().filter(test).toList())
                .filter(matches -> !matches.isEmpty())
                .findFirst()
                .orElse(List.of());
        if (found.size() != 1) {
            return "No columns found. " + hint(asked);
        }
        return Table.ofText(HEADINGS, catalog.columns(found.get(0))).markdown() + "\n\nThis is " + shown(found.get(0))
                + ".";
    }

    private Name parse(String table) {
        Matcher parts = QUALIFIED.matcher(table.strip());
        if (!parts.matches()
                || (parts.group(1) != null && !unquoted(parts.group(1)).equals(target.database()))) {
            return new Name(name, table);
        }
        return new Name(parts.group(2) == null ? name : unquoted(parts.group(2)), unquoted(parts.group(3)));
    }

    private String hint(Name asked) {
        String part = asked.table().toLowerCase(Locale.ROOT);
        String similar = listed(visible().stream()
                .filter(other -> other.table().equalsIgnoreCase(part)
                        || (other.schema().equals(name)
                                && other.table().toLowerCase(Locale.ROOT).contains(part)))
                .map(Schema::shown));
        return similar.isEmpty()
                ? "dbx_list_tables gives the names of a schema's tables." + otherDatabases()
                : "Did you mean " + similar + "?";
    }

    private String otherDatabases() {
        return target.database().isEmpty() && !target.saved().type().equals("sqlite")
                ? " This connection is saved without a database. Pass one from dbx_list_databases as database."
                : "";
    }

    private List<Name> visible() {
        if (visible == null) {
            visible = catalog.allTables().stream()
                    .filter(table -> table.schema().equals(name) || target.showsOther(table.schema()))
                    .toList();
        }
        return visible;
    }

    private static String line(String text) {
        return Cell.whole(text).markdown();
    }

    private static boolean isAlike(Name one, Name other) {
        return one.schema().equalsIgnoreCase(other.schema()) && one.table().equalsIgnoreCase(other.table());
    }

    private static String unquoted(String part) {
        return part.matches("(?s)\".*\"|`.*`|\\[.*]") ? part.substring(1, part.length() - 1) : part;
    }

    private static String shown(Name table) {
        return '"' + table.schema() + "\".\"" + table.table() + '"';
    }

    private static String listed(Stream<String> names) {
        List<String> all = names.distinct().toList();
        return all.stream().limit(MAX_HINTS).collect(joining(", ")) + (all.size() > MAX_HINTS ? " and more" : "");
    }
}
