package dev.tenon.samples.databricks.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.databricks.sdk.service.catalog.ColumnInfo;
import com.databricks.sdk.service.catalog.ListCatalogsRequest;
import com.databricks.sdk.service.catalog.ListCatalogsResponse;
import com.databricks.sdk.service.catalog.ListSchemasRequest;
import com.databricks.sdk.service.catalog.ListSchemasResponse;
import com.databricks.sdk.service.catalog.ListTablesRequest;
import com.databricks.sdk.service.catalog.ListTablesResponse;
import com.databricks.sdk.service.catalog.TableInfo;
import dev.tenon.McpContext;
import dev.tenon.McpTool;
import dev.tenon.samples.databricks.workspace.Pages;
import dev.tenon.samples.databricks.workspace.Scope;
import dev.tenon.samples.databricks.workspace.Workspace;
import jakarta.validation.constraints.NotBlank;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Browses Unity Catalog. None of it needs a warehouse. */
public final class CatalogTools {
    /** Lets Databricks choose the size of a page. Without a size it does not page at all. */
    private static final long ANY_PAGE_SIZE = 0;

    public record Entry(String name, @Nullable String comment) {}

    public record Catalogs(List<Entry> catalogs) {}

    public record Schemas(List<Entry> schemas) {}

    public record Table(
            String name, @Nullable String type, @Nullable String comment) {
        static Table of(TableInfo info) {
            return new Table(info.getName(), Objects.toString(info.getTableType(), null), info.getComment());
        }
    }

    public record Tables(List<Table> tables) {}

    public record Column(
            String name,
            @Nullable String type,
            @Nullable Boolean nullable,
            @Nullable String comment) {
        static Column of(ColumnInfo info) {
            return new Column(info.getName(), info.getTypeText(), info.getNullable(), info.getComment());
        }
    }

    public record Description(Table table, List<Column> columns) {}

    private final Workspace workspace;

    public CatalogTools(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Lists the catalogs of Unity Catalog. */
    @McpTool(readOnly = true, openWorld = false)
    public Catalogs listCatalogs(McpContext context) {
        ListCatalogsRequest request = new ListCatalogsRequest().setMaxResults(ANY_PAGE_SIZE);
        return new Catalogs(workspace.call(
                context,
                Scope.CATALOGS,
                client -> Pages.all(
                                token -> client.catalogs().impl().list(request.setPageToken(token)),
                                ListCatalogsResponse::getCatalogs,
                                ListCatalogsResponse::getNextPageToken)
                        .map(info -> new Entry(info.getName(), info.getComment()))
                        .toList()));
    }

    /**
     * Lists the schemas of a catalog.
     *
     * @param catalog a name from {@link #listCatalogs}
     */
    @McpTool(readOnly = true, openWorld = false)
    public Schemas listSchemas(@NotBlank String catalog, McpContext context) {
        ListSchemasRequest request =
                new ListSchemasRequest().setCatalogName(catalog).setMaxResults(ANY_PAGE_SIZE);
        return new Schemas(workspace.call(
                context,
                Scope.SCHEMAS,
                client -> Pages.all(
                                token -> client.schemas().impl().list(request.setPageToken(token)),
                                ListSchemasResponse::getSchemas,
                                ListSchemasResponse::getNextPageToken)
                        .map(info -> new Entry(info.getName(), info.getComment()))
                        .toList()));
    }

    /**
     * Lists the tables and views of a schema.
     *
     * @param catalog a name from {@link #listCatalogs}
     * @param schema a name from {@link #listSchemas}
     * @param nameContains only those with this text in their name, in any letter case
     */
    @McpTool(readOnly = true, openWorld = false)
    public Tables listTables(
            @NotBlank String catalog, @NotBlank String schema, Optional<String> nameContains, McpContext context) {
        String part = nameContains.orElse("").toLowerCase(Locale.ROOT);
        ListTablesRequest request = new ListTablesRequest()
                .setCatalogName(catalog)
                .setSchemaName(schema)
                .setOmitColumns(true)
                .setOmitProperties(true)
                .setMaxResults(ANY_PAGE_SIZE);
        return new Tables(workspace.call(
                context,
                Scope.TABLES,
                client -> Pages.all(
                                token -> client.tables().impl().list(request.setPageToken(token)),
                                ListTablesResponse::getTables,
                                ListTablesResponse::getNextPageToken)
                        .filter(info -> info.getName().toLowerCase(Locale.ROOT).contains(part))
                        .map(Table::of)
                        .toList()));
    }

    /**
     * Returns the columns of a table or view, with their types and comments.
     *
     * @param catalog a name from {@link #listCatalogs}
     * @param schema a name from {@link #listSchemas}
     * @param table a name from {@link #listTables}
     */
    @McpTool(readOnly = true, openWorld = false)
    public Description describeTable(
            @NotBlank String catalog, @NotBlank String schema, @NotBlank String table, McpContext context) {
        // The SDK puts the name into the URL's path as it is.
        String name =
                URLEncoder.encode(catalog + "." + schema + "." + table, UTF_8).replace("+", "%20");
        TableInfo info =
                workspace.call(context, Scope.TABLES, client -> client.tables().get(name));
        return new Description(
                Table.of(info), Pages.orEmpty(info.getColumns()).map(Column::of).toList());
    }
}
