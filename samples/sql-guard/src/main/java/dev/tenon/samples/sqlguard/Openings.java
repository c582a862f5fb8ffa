package dev.tenon.samples.sqlguard;

import java.util.Set;

/** Checks that a statement begins as a read. Whatever is not listed here is refused. */
final class Openings {
    private static final Set<String> QUERIES = Set.of("select", "with", "values", "table");
    private static final Set<String> DESCRIBES = Set.of("describe", "desc");
    private static final Set<String> EXPLAIN_OPTIONS = words("""
            analyze analyse verbose extended partitions format = json tree traditional query plan
            formatted codegen cost costs logical""");

    /** Pragmas whose argument says what to look at. */
    private static final Set<String> LOOKUP_PRAGMAS = words("""
            table_info table_xinfo table_list index_list index_info index_xinfo
            foreign_key_list foreign_key_check integrity_check quick_check""");

    /** Pragmas that only report, as long as they have no argument. */
    private static final Set<String> BARE_PRAGMAS = words("""
            application_id auto_vacuum busy_timeout cache_size collation_list compile_options data_version
            database_list encoding foreign_keys freelist_count function_list journal_mode max_page_count module_list
            page_count page_size pragma_list query_only schema_version synchronous user_version""");

    private Openings() {}

    static void check(Dialect dialect, Statement statement) throws Refusal {
        Token first = statement.at(0);
        boolean mysql = dialect == Dialect.MYSQL;
        if (first.is("pragma") && dialect == Dialect.SQLITE) {
            checkPragma(statement);
        } else if (first.is("explain") || (mysql && (first.is("analyze") || first.isAny(DESCRIBES)))) {
            checkExplained(dialect, statement);
        } else if (!isQuery(dialect, statement, 0) && !isLookup(dialect, first)) {
            throw new Refusal("A statement that begins with " + first.shown() + " is not a read. Use SELECT, WITH, "
                    + (dialect == Dialect.SQLITE ? "PRAGMA" : "SHOW") + " or EXPLAIN.");
        }
    }

    private static boolean isQuery(Dialect dialect, Statement statement, int start) {
        int at = start;
        while (statement.at(at).is("(")) {
            at++;
        }
        return statement.at(at).isAny(QUERIES)
                || (dialect == Dialect.DATABRICKS && statement.at(at).is("from"));
    }

    private static boolean isLookup(Dialect dialect, Token first) {
        return switch (dialect) {
            case POSTGRESQL, REDSHIFT, MYSQL -> first.is("show");
            case DATABRICKS -> first.is("show") || first.is("list") || first.isAny(DESCRIBES);
            case SQLITE -> false;
        };
    }

    /** EXPLAIN can run what it explains. */
    private static void checkExplained(Dialect dialect, Statement statement) throws Refusal {
        // MySQL's DESCRIBE TABLE_NAME. Every statement that it could explain is a query or has a writing keyword.
        if (dialect == Dialect.MYSQL
                && !statement.at(0).is("analyze")
                && !statement.at(1).is("analyze")) {
            return;
        }
        int at = statement.at(1).is("(") && !isQuery(dialect, statement, 1) ? statement.afterGroup(1) : 1;
        while (statement.at(at).isAny(EXPLAIN_OPTIONS)) {
            at++;
        }
        if (!isQuery(dialect, statement, at)
                || (dialect == Dialect.MYSQL && statement.at(at).is("table"))) {
            throw new Refusal(statement.at(0).shown() + " is a read only when a SELECT follows it.");
        }
    }

    private static void checkPragma(Statement statement) throws Refusal {
        int at = statement.at(2).is(".") ? 3 : 1;
        Token name = statement.at(at);
        if (!name.isAny(LOOKUP_PRAGMAS) && !(name.isAny(BARE_PRAGMAS) && statement.size() == at + 1)) {
            throw new Refusal("This PRAGMA " + name.shown()
                    + " may change something. Use one that only reports, such as PRAGMA table_info(name).");
        }
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+", -1));
    }
}
