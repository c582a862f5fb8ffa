package dev.tenon.samples.sqlguard;

/** A family of databases that read SQL alike. */
public enum Dialect implements Syntax {
    /** PostgreSQL, with {@code standard_conforming_strings} on or off. */
    POSTGRESQL,
    /** Amazon Redshift, where a backslash escapes a quote. */
    REDSHIFT,
    /** MySQL, MariaDB, TiDB, Doris and StarRocks, in any {@code sql_mode}. */
    MYSQL,
    /** SQLite. */
    SQLITE,
    /** Databricks SQL. */
    DATABRICKS;

    @Override
    public Dialect dialect() {
        return this;
    }
}
