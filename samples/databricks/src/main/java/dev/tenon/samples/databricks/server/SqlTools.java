package dev.tenon.samples.databricks.server;

import com.databricks.sdk.service.sql.EndpointInfo;
import com.databricks.sdk.service.sql.ExecuteStatementRequest;
import com.databricks.sdk.service.sql.ListWarehousesRequest;
import com.databricks.sdk.service.sql.ListWarehousesResponse;
import com.databricks.sdk.service.sql.StatementParameterListItem;
import dev.tenon.McpContext;
import dev.tenon.McpParam;
import dev.tenon.McpTool;
import dev.tenon.ToolException;
import dev.tenon.samples.databricks.sql.Execution;
import dev.tenon.samples.databricks.sql.QueryResult;
import dev.tenon.samples.databricks.workspace.Deadline;
import dev.tenon.samples.databricks.workspace.Pages;
import dev.tenon.samples.databricks.workspace.Scope;
import dev.tenon.samples.databricks.workspace.Workspace;
import dev.tenon.samples.sqlguard.Dialect;
import dev.tenon.samples.sqlguard.SqlGuard;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs SQL, and lists the warehouses that can. */
public final class SqlTools {
    /**
     * The value for a marker.
     *
     * @param name the marker's name, without its colon
     * @param value the value as text; leave it out for NULL
     * @param type a SQL type such as INT, DATE or DECIMAL(10,2); STRING if left out
     */
    public record Parameter(
            @NotBlank String name,
            @Nullable String value,
            @Nullable String type) {
        StatementParameterListItem item() {
            return new StatementParameterListItem()
                    .setName(name)
                    .setValue(value)
                    .setType(type);
        }
    }

    public record Warehouse(
            String id,
            @Nullable String name,
            @Nullable String state,
            @Nullable String size,
            @Nullable String type,
            @Nullable String creator,
            @Nullable Long autoStopMins) {
        static Warehouse of(EndpointInfo info) {
            return new Warehouse(
                    info.getId(),
                    info.getName(),
                    Objects.toString(info.getState(), null),
                    info.getClusterSize(),
                    Objects.toString(info.getWarehouseType(), null),
                    info.getCreatorName(),
                    info.getAutoStopMins());
        }
    }

    public record Warehouses(List<Warehouse> warehouses, int count) {}

    private final Workspace workspace;

    public SqlTools(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * Runs one SQL statement on a warehouse, and starts the warehouse if it is stopped. Unless the operator allows
     * writes, the statement must plainly be a read. One that takes too long is cancelled.
     *
     * @param query one statement in Databricks SQL, with a marker such as :since for each parameter
     * @param warehouseId an id from {@link #listWarehouses}; the server's default if left out
     * @param catalog the catalog of unqualified names
     * @param schema the schema of unqualified names
     * @param limit the most rows to return
     * @param parameters values for the markers; prefer them to values written into the query
     */
    @McpTool(view = "views/result.html", task = true)
    public QueryResult executeDbsql(
            @NotBlank @Size(max = 1_000_000) String query,
            @NotBlank Optional<String> warehouseId,
            @NotBlank Optional<String> catalog,
            @NotBlank Optional<String> schema,
            @McpParam(defaultValue = "100") @Min(1) @Max(10_000) int limit,
            @Nullable List<Parameter> parameters,
            McpContext context) {
        SqlGuard.whyNotARead(Dialect.DATABRICKS, query).ifPresent(workspace::requireWrites);
        Deadline deadline = workspace.deadline(context);
        return workspace.withAccess(context, Scope.SQL, access -> {
            ExecuteStatementRequest request = new ExecuteStatementRequest()
                    .setStatement(query)
                    .setWarehouseId(warehouseId.orElseGet(this::defaultWarehouse))
                    .setCatalog(catalog.orElse(null))
                    .setSchema(schema.orElse(null))
                    .setRowLimit((long) limit)
                    .setParameters(
                            Pages.orEmpty(parameters).map(Parameter::item).toList());
            return new Execution(access, deadline, context, request).run();
        });
    }

    /** Lists the SQL warehouses. */
    @McpTool(readOnly = true, openWorld = false)
    public Warehouses listWarehouses(McpContext context) {
        List<Warehouse> warehouses = workspace.call(
                context,
                Scope.SQL,
                client -> Pages.all(
                                token -> client.warehouses()
                                        .impl()
                                        .list(new ListWarehousesRequest().setPageToken(token)),
                                ListWarehousesResponse::getWarehouses,
                                ListWarehousesResponse::getNextPageToken)
                        .map(Warehouse::of)
                        .toList());
        return new Warehouses(warehouses, warehouses.size());
    }

    private String defaultWarehouse() {
        return workspace
                .settings()
                .warehouseId()
                .orElseThrow(
                        () -> new ToolException(
                                "Pass a warehouse_id from list_warehouses. There is no default: DATABRICKS_SQL_WAREHOUSE_ID is not set."));
    }
}
