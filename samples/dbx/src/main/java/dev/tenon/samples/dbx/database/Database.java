package dev.tenon.samples.dbx.database;

import dev.tenon.McpContext;
import dev.tenon.ToolException;
import dev.tenon.samples.dbx.config.SavedConnection;
import dev.tenon.samples.sqlguard.Dialect;
import dev.tenon.samples.sqlguard.Syntax;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;

/** A saved connection, for the length of one call. */
public final class Database implements AutoCloseable {
    private final Dialect dialect;
    private final Engine engine;
    private final Session session;

    /** Fails for a connection that cannot be made the way DBX makes it. */
    public Database(Login login, McpContext context) {
        SavedConnection saved = login.saved();
        this.dialect =
                dialect(saved).orElseThrow(() -> unusable(saved, "this server has no driver for " + saved.type()));
        if (saved.isTunnelled()) {
            throw unusable(saved, "it goes through an SSH tunnel or a proxy");
        }
        this.engine = switch (dialect) {
            case POSTGRESQL, REDSHIFT -> new Postgres(login);
            case MYSQL -> new MySql(login);
            default -> new Sqlite(login);
        };
        this.session = new Session(engine, login, context);
    }

    /** Returns the connection's dialect, if it is one that this server can check and run. */
    public static Optional<Dialect> dialect(SavedConnection saved) {
        return switch (saved.type()) {
            case "postgres", "opengauss", "gaussdb", "kwdb" -> Optional.of(Dialect.POSTGRESQL);
            case "redshift" -> Optional.of(Dialect.REDSHIFT);
            case "mysql", "doris", "starrocks" -> Optional.of(Dialect.MYSQL);
            case "sqlite" -> Optional.of(Dialect.SQLITE);
            default -> Optional.empty();
        };
    }

    static ToolException unusable(SavedConnection saved, String reason) {
        return new ToolException("Connection \"" + saved.name() + "\" cannot be queried here: " + reason
                + ". dbx_open_table can still show its tables in DBX.");
    }

    public Catalog catalog() {
        return new Catalog(engine, session);
    }

    /** How this call's session will read the text. It is asked only about a backslash, which its settings decide. */
    public Syntax syntax(String sql) {
        return sql.contains("\\") ? session.run(connection -> engine.syntax(connection, dialect)) : dialect;
    }

    /** Runs a statement that is plainly a read. On a writable login, the functions that it calls may write. */
    public Outcome read(String sql, int maxRows) {
        return session.run(connection -> {
            engine.prepareRead(connection, session.timeLeft().plusSeconds(2));
            Outcome outcome = Results.first(engine, engine.execute(connection, sql, maxRows), maxRows);
            if (outcome instanceof Outcome.Rows rows && rows.more()) {
                session.abandonRows(connection);
            }
            // MySQL answers some stopped queries with a made-up value instead of an error.
            if (session.wasStopped()) {
                throw new SQLException("The result is incomplete.");
            }
            return outcome;
        });
    }

    /** Runs any statement to its end, and commits it. */
    public Outcome write(String sql, int maxRows) {
        return session.run(connection -> {
            try (Statement statement = engine.execute(connection, sql, maxRows)) {
                return Results.firstAndFinish(engine, statement, maxRows);
            }
        });
    }

    @Override
    public void close() {
        session.close();
    }
}
