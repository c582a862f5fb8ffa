package dev.tenon.samples.dbx.server;

import static java.util.stream.Collectors.joining;

import dev.tenon.McpContext;
import dev.tenon.ToolException;
import dev.tenon.samples.dbx.config.SavedConnection;
import dev.tenon.samples.dbx.config.Settings;
import dev.tenon.samples.dbx.config.Store;
import dev.tenon.samples.dbx.database.Catalog;
import dev.tenon.samples.dbx.database.Database;
import dev.tenon.samples.dbx.database.Login;
import dev.tenon.samples.sqlguard.Dialect;
import dev.tenon.samples.sqlguard.SqlGuard;
import dev.tenon.samples.sqlguard.Syntax;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The connection and database that a call is about, and how far the call may go. The database may be empty. */
record Target(Store store, SavedConnection saved, Settings settings, String database) {
    /** Picks the database that was asked for, else the scope's, else the connection's. Fails unless it is allowed. */
    Target in(@Nullable String asked) {
        String name = Optional.ofNullable(asked)
                .or(settings::scopedDatabase)
                .orElse(saved.database())
                .strip();
        checkDatabase(name);
        return new Target(store, saved, settings, name);
    }

    Gate gate() {
        return new Gate(store.policy().access(saved, database), settings.allowsWrites());
    }

    Database open(boolean writable, McpContext context) {
        return new Database(new Login(store, saved, database, writable), context);
    }

    Optional<List<String>> allowedDatabases() {
        return store.policy().databases(saved);
    }

    /** Fails if the SQL could leave the databases that it must keep to. The server's list is fetched only then. */
    void checkReach(Syntax syntax, String sql, Supplier<List<String>> inReach) {
        reach().ifPresent(allowed -> SqlGuard.whyNotWithin(syntax, sql, allowed, inReach.get())
                .ifPresent(reason -> {
                    throw new ToolException("Refused: " + reason + " " + limitedTo(allowed));
                }));
    }

    Optional<List<String>> reach() {
        return store.policy().variesByDatabase(saved) ? Optional.of(List.of(database)) : allowedDatabases();
    }

    /** Picks the schema that was asked for, else the scope's, else the usual one. Fails unless it is allowed. */
    String schema(Catalog catalog, @Nullable String asked) {
        Optional<String> scope = settings.scopedSchema();
        if (asked != null && !scope.orElse(asked).equals(asked)) {
            throw new ToolException("Refused: agents are limited to the schema \"" + scope.orElseThrow() + "\".");
        }
        String schema = catalog.schema(scope.orElse(asked));
        checkSchema(schema);
        return schema;
    }

    /** On MySQL a schema is a database. */
    void checkSchema(String schema) {
        if (isMySql()) {
            checkDatabase(schema);
        }
    }

    /** Whether a schema other than the call's may be looked into, or named in a hint. */
    boolean showsOther(String schema) {
        return settings.scopedSchema().isEmpty() && (!isMySql() || allows(schema));
    }

    private boolean isMySql() {
        return Database.dialect(saved).equals(Optional.of(Dialect.MYSQL));
    }

    private boolean allows(String name) {
        return allowedDatabases().map(allowed -> allowed.contains(name)).orElse(true);
    }

    private void checkDatabase(String name) {
        if (!allows(name)) {
            throw new ToolException("Refused: "
                    + (name.isEmpty() ? "name a database. " : "the database \"" + name + "\" is out of scope. ")
                    + limitedTo(allowedDatabases().orElseThrow()));
        }
    }

    String limitedTo(List<String> allowed) {
        return "On \"" + saved.name() + "\", agents "
                + (allowed.isEmpty()
                        ? "may reach no database."
                        : "are limited to "
                                + allowed.stream().map(name -> '"' + name + '"').collect(joining(", ")) + ".");
    }
}
