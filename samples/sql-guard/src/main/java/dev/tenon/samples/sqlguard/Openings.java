package dev.tenon.samples.sqlguard;

import java.util.Set;
import java.util.stream.IntStream;

/** Checks that a statement begins as a read. Whatever is not listed here is refused. */
final class Openings {
    private static final Set<String> QUERIES = Set.of("select", "with", "values", "table");
    private static final Set<String> DESCRIBES = Set.of("describe", "desc");
    private static final Set<String> EXPLAIN_OPTIONS = Token.words("""
            analyze analyse verbose extended partitions format = json tree traditional query plan
            formatted codegen cost costs logical""");

    private static final Set<String> OFF = Token.words("false off");
    private static final Set<String> PLANNED_WRITES = Token.words("insert update delete replace merge with");
    private static final Set<String> WRITES = Token.words("""
            insert update delete replace merge upsert truncate create alter drop rename comment grant revoke call do
            copy load refresh reindex vacuum optimize repair""");

    /** Pragmas whose argument says what to look at. */
    private static final Set<String> LOOKUP_PRAGMAS = Token.words("""
            table_info table_xinfo table_list index_list index_info index_xinfo
            foreign_key_list foreign_key_check integrity_check quick_check""");

    /** Pragmas that only report, as long as they have no argument. */
    private static final Set<String> BARE_PRAGMAS = Token.words("""
            analysis_limit application_id auto_vacuum automatic_index busy_timeout cache_size cache_spill
            case_sensitive_like cell_size_check checkpoint_fullfsync collation_list compile_options count_changes
            data_store_directory data_version database_list default_cache_size defer_foreign_keys empty_result_callbacks
            encoding foreign_keys freelist_count full_column_names fullfsync function_list hard_heap_limit
            ignore_check_constraints journal_mode journal_size_limit legacy_alter_table locking_mode max_page_count
            mmap_size module_list page_count page_size pragma_list query_only read_uncommitted recursive_triggers
            reverse_unordered_selects schema_version secure_delete short_column_names soft_heap_limit synchronous
            temp_store temp_store_directory threads trusted_schema user_version wal_autocheckpoint writable_schema""");

    private Openings() {}

    static boolean beginsAsAWrite(Statement statement) {
        return statement.at(0).isAny(WRITES);
    }

    /** Returns whether the statement asks only for the plan of what may be a write. */
    static boolean check(Dialect dialect, Statement statement) throws Refusal {
        Token first = statement.at(0);
        boolean mysql = dialect == Dialect.MYSQL;
        if (first.is("pragma") && dialect == Dialect.SQLITE) {
            checkPragma(statement);
        } else if (first.is("explain") || (mysql && (first.is("analyze") || first.isAny(DESCRIBES)))) {
            return checkExplained(dialect, statement);
        } else if (!isQuery(dialect, statement, 0) && !isLookup(dialect, first)) {
            throw new Refusal("A statement that begins with " + first.shown() + " is not a read. Use SELECT, WITH, "
                    + (dialect == Dialect.SQLITE ? "PRAGMA" : "SHOW") + " or EXPLAIN.");
        }
        return false;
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

    /** With ANALYZE, EXPLAIN runs what it explains. Returns whether it only plans a write. */
    private static boolean checkExplained(Dialect dialect, Statement statement) throws Refusal {
        int at = statement.at(1).is("(") && !isQuery(dialect, statement, 1) ? statement.after(1) : 1;
        while (statement.at(at).isAny(EXPLAIN_OPTIONS)) {
            at++;
        }
        boolean runs = IntStream.range(0, at)
                .anyMatch(i -> statement.at(i).text().matches("analy[sz]e")
                        && !statement.at(i + 1).isAny(OFF));
        if (!runs && statement.at(at).isAny(PLANNED_WRITES)) {
            return true;
        }
        // MySQL's DESCRIBE TABLE_NAME. Every statement that it could explain is a query or has a writing keyword.
        boolean mysql = dialect == Dialect.MYSQL;
        if ((mysql && !runs)
                || (isQuery(dialect, statement, at)
                        && !(mysql && statement.at(at).is("table")))) {
            return false;
        }
        throw new Refusal(statement.at(0).shown() + " is a read only when a SELECT follows it"
                + (runs ? ". Without ANALYZE, EXPLAIN also plans a change of rows." : ", or a change of rows."));
    }

    private static void checkPragma(Statement statement) throws Refusal {
        int at = statement.at(2).is(".") ? 3 : 1;
        Token name = statement.at(at);
        if (!LOOKUP_PRAGMAS.contains(name.text())
                && !(BARE_PRAGMAS.contains(name.text()) && statement.size() == at + 1)) {
            throw new Refusal("This PRAGMA " + name.shown()
                    + " may change something. Use one that only reports, such as PRAGMA table_info(name).");
        }
    }
}
