package dev.tenon.samples.sqlguard;

import dev.tenon.samples.sqlguard.Token.Kind;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds calls that a read-only transaction does not stop: of built-in functions, and those of common extensions, that act
 * outside the transaction, read the server's files, or run SQL given as text.
 */
final class Functions {
    /** {@code TREAT(x AS f)} is another way to write {@code f(x)}. */
    private static final Pattern POSTGRESQL = anyOf("""
            nextval setval set_config pg_notify pg_nextoid pg_export_snapshot pg_(try_)?advisory_.*
            pg_(cancel|terminate)_.* pg_reload_conf pg_rotate_logfile.* pg_promote pg_log_.*
            pg_read_(binary_)?file.* pg_stat_file pg_ls_.* pg_logdir_ls pg_current_logfile
            pg_file_(read|write|rename|unlink|sync|length) pg_get_wal_(record|block|stats).*
            lo_(import|export|creat|create|unlink|put|from_bytea|open|truncate|truncate64) lowrite
            pg_(start|stop)_backup pg_backup_(start|stop) pg_switch_(wal|xlog) pg_(wal|xlog)_replay_(pause|resume)
            pg_(create|copy|drop|sync)_.* pg_logical_.* pg_replication_(slot_advance|origin_(?!status).*)
            pg_stat_(?!get_)(.*_)?reset.* pg_(restore|clear)_.*_stats pg_import_system_collations
            pg_stop_making_pinned_objects pg_extension_config_dump binary_upgrade_.*
            brin_(de)?summarize_.* gin_clean_pending_list heap_force_.* pg_truncate_visibility_map
            pg_prewarm autoprewarm_.* pg_buffercache_evict.* pg_background_.*
            (query|cursor|table|schema|database)_to_xml.* treat ts_stat ts_rewrite crosstab\\d? connectby xpath_table
            dblink.* postgres_fdw_disconnect.* http_(get|post|put|patch|delete|head)
            query_export_to_s3 table_import_from_s3 change_(query|session|user)_priority reboot_cluster""");

    private static final Pattern MYSQL = anyOf("""
            load_file get_lock release_lock release_all_locks service_(get|release)_.*locks nextval setval
            sys_(exec|eval|get|set) spider_.* mroonga_command (json|jbin|bson|bbin)_file [jb]file_.* binlog_gtid_pos
            group_replication_.* asynchronous_connection_failover_.* keyring_.* audit_log_.* audit_api_.*
            version_tokens_.* mysql_firewall_.* set_firewall_mode load_rewrite_rules
            s3 hdfs local files? http query""");

    private static final Pattern SQLITE = anyOf("load_extension fts3_tokenizer readfile writefile edit fsdir zipfile");

    private static final Pattern DATABRICKS =
            anyOf("(try_)?reflect java_method (try_)?secret http_request remote_query ai_query");

    /** These act without parentheses, and SQLite takes a string for a table's name. */
    private static final Pattern TABLES = anyOf("""
            pg_hba_file_rules pg_ident_file_mappings pg_file_settings pg_show_all_file_settings crdb_internal
            pragma_optimize""");

    private Functions() {}

    static void check(Dialect dialect, Statement statement, Set<String> allowed) throws Refusal {
        Pattern refused = switch (dialect) {
            case POSTGRESQL, REDSHIFT -> POSTGRESQL;
            case MYSQL -> MYSQL;
            case SQLITE -> SQLITE;
            case DATABRICKS -> DATABRICKS;
        };
        Set<Integer> commonTables = commonTables(statement);
        int checkedUpTo = 0;
        for (int i = 0; i < statement.size(); i++) {
            Token token = statement.at(i);
            boolean mayBeATable = token.kind() != Kind.STRING || dialect == Dialect.SQLITE;
            if ((mayBeATable && TABLES.matcher(token.text()).matches())
                    || (isCall(dialect, statement, i)
                            && !commonTables.contains(i)
                            && !allowed.contains(token.text())
                            && refused.matcher(Token.fold(token.text())).matches())) {
                throw new Refusal(token.shown() + " can change something, reach the server's files or other systems,"
                        + " or run SQL that was not checked. Leave it out.");
            }
            if (dialect == Dialect.DATABRICKS
                    && token.is("identifier")
                    && statement.at(i + 1).is("(")) {
                int after = statement.after(i + 1);
                if (i < checkedUpTo || statement.at(after).is("(")) {
                    throw new Refusal("IDENTIFIER(..) here may name any function. Write the name itself.");
                }
                checkedUpTo = after;
            }
        }
    }

    private static boolean isCall(Dialect dialect, Statement statement, int index) {
        Token token = statement.at(index);
        // PostgreSQL reads (x).f as f(x), and MariaDB's Oracle mode has sequence.nextval.
        boolean asField = dialect == Dialect.POSTGRESQL
                || dialect == Dialect.REDSHIFT
                || (dialect == Dialect.MYSQL && token.text().equals("nextval"));
        return token.isName()
                && !namesColumns(statement, index)
                && (statement.at(index + 1).is("(")
                        || (asField && statement.at(index - 1).is(".")));
    }

    /** Returns where a WITH names its tables, each of which a list of columns may follow. */
    private static Set<Integer> commonTables(Statement statement) {
        Set<Integer> names = new HashSet<>();
        for (int i = 0; i < statement.size(); i++) {
            if (!statement.at(i).is("with") || statement.at(i + 1).is("ordinality")) {
                continue;
            }
            int name = statement.at(i + 1).is("recursive") ? i + 2 : i + 1;
            int end = afterCommonTable(statement, name);
            while (end > name) {
                names.add(name);
                name = end + 1;
                end = statement.at(end).is(",") ? afterCommonTable(statement, name) : -1;
            }
        }
        return names;
    }

    /** Returns the index after {@code name (columns) AS (query)}, or -1. */
    private static int afterCommonTable(Statement statement, int name) {
        int as = statement.at(name + 1).is("(") ? statement.after(name + 1) : name + 1;
        int body = as + 1;
        while (statement.at(body).is("not") || statement.at(body).is("materialized")) {
            body++;
        }
        return statement.at(as).is("as") && statement.at(body).is("(") ? statement.after(body) : -1;
    }

    /** In {@code INSERT INTO files (a)} and {@code AS files (a)} the parenthesis opens a list of columns. */
    private static boolean namesColumns(Statement statement, int index) {
        int start = statement.at(index - 1).is(".") ? index - 2 : index;
        return statement.at(start - 1).is("into")
                || (statement.at(start - 1).is("table") && statement.at(0).is("create"))
                || statement.at(index - 1).is("as");
    }

    private static Pattern anyOf(String patterns) {
        return Pattern.compile(patterns.replaceAll("\\s+", "|"));
    }
}
