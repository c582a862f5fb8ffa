package dev.tenon.samples.databricks.workspace;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an app must be granted to make a call as its caller. A new app is deployed with all of these. */
public enum Scope {
    SQL("sql"),
    FILES("files"),
    CATALOGS("catalog.catalogs:read"),
    SCHEMAS("catalog.schemas:read"),
    TABLES("catalog.tables:read"),
    /** Every app with user authorization has it. */
    IDENTITY(null),
    /** For an API that Apps offers no scope for, such as those of clusters and jobs. */
    APP_ONLY(null);

    private final @Nullable String id;

    Scope(@Nullable String id) {
        this.id = id;
    }

    /** Returns an app's {@code user_api_scopes}. */
    public static List<String> ids() {
        return Stream.of(values())
                .map(scope -> scope.id)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Says what to do when the caller's token lacks this scope. */
    String remedy() {
        if (this == APP_ONLY) {
            return "Databricks Apps has no user scope for this API. It needs DATABRICKS_RUN_AS=app in app.yaml.";
        }
        return "The app's owner must " + (id == null ? "turn on" : "add the scope " + id + " under")
                + " user authorization, and restart the app. Then open the app in a browser to consent.";
    }
}
