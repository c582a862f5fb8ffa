package dev.tenon.tasks.internal.store;

import dev.tenon.spi.settings.UsageException;
import java.sql.Connection;
import java.sql.SQLException;

/** What differs between the databases. */
enum SqlDialect {
    POSTGRESQL("PostgreSQL", "CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)"),
    SQLITE("SQLite", "CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)");

    private final String product;
    private final String nowMillis;

    SqlDialect(String product, String nowMillis) {
        this.product = product;
        this.nowMillis = nowMillis;
    }

    static SqlDialect of(Connection connection) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        for (SqlDialect dialect : values()) {
            if (dialect.product.equals(product)) {
                return dialect;
            }
        }
        throw new UsageException("Tasks can be stored in PostgreSQL or SQLite, but the data source is for " + product);
    }

    /** Replaces {@code NOW_MILLIS} by the database's clock, which is one for all replicas. */
    String translate(String sql) {
        return sql.replace("NOW_MILLIS", nowMillis);
    }
}
