package dev.tenon.samples.dbx.database;

import static dev.tenon.samples.dbx.jdbc.Queries.rows;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a database says of its own tables. Names are matched exactly, and are never written into SQL. */
public final class Catalog {
    /** A table or view. */
    public record Name(String schema, String table) {}

    private final Engine engine;
    private final Session session;

    Catalog(Engine engine, Session session) {
        this.engine = engine;
        this.session = session;
    }

    /** Returns the schema to look in, which is empty on a MySQL connection without a database. */
    public String schema(@Nullable String asked) {
        return engine.schema(asked);
    }

    public List<String> databases() {
        return session.run(connection -> rows(connection, engine.databasesQuery())).stream()
                .map(row -> row.get(0))
                .toList();
    }

    /** Returns the databases that a statement could name without another login. */
    public List<String> databasesInReach() {
        return engine.crossesDatabases() ? databases() : List.of();
    }

    /** Returns the tables and views of all schemas. */
    public List<Name> allTables() {
        return session.run(connection -> rows(connection, engine.allTablesQuery())).stream()
                .map(row -> new Name(row.get(0), row.get(1)))
                .toList();
    }

    /** Returns each table's name, type and comment. */
    public List<List<String>> tables(String schema) {
        return session.run(connection -> rows(connection, engine.tablesQuery(), schema));
    }

    /** Returns each column's name, type, YES or NO for nullable, default and comment. */
    public List<List<String>> columns(Name name) {
        return session.run(connection -> engine.columns(connection, name.schema(), name.table()));
    }
}
