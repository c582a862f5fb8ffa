package dev.tenon.samples.databricks.sql;

import static java.util.Objects.requireNonNullElse;

import com.databricks.sdk.service.sql.CancelExecutionRequest;
import com.databricks.sdk.service.sql.Disposition;
import com.databricks.sdk.service.sql.ExecuteStatementRequest;
import com.databricks.sdk.service.sql.Format;
import com.databricks.sdk.service.sql.ServiceError;
import com.databricks.sdk.service.sql.StatementExecutionAPI;
import com.databricks.sdk.service.sql.StatementResponse;
import com.databricks.sdk.service.sql.StatementState;
import com.databricks.sdk.service.sql.StatementStatus;
import dev.tenon.McpContext;
import dev.tenon.ToolException;
import dev.tenon.samples.databricks.workspace.Access;
import dev.tenon.samples.databricks.workspace.Deadline;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One run of a statement. However the call ends, the statement is not left running unless the error says so. */
public final class Execution {
    private static final Duration TIME_TO_CANCEL = Duration.ofSeconds(10);

    private final McpContext context;
    private final Deadline deadline;
    private final Access access;
    private final ExecuteStatementRequest request;

    /** The last that Databricks said of the statement. */
    private @Nullable StatementResponse latest;

    private int polls;

    /** The request must have a row limit. */
    public Execution(Access access, Deadline deadline, McpContext context, ExecuteStatementRequest request) {
        this.context = context;
        this.deadline = deadline;
        this.access = access;
        // Without a wait the id comes at once, so that the statement can be cancelled from its start.
        this.request = request.setWaitTimeout("0s")
                .setDisposition(Disposition.INLINE)
                .setFormat(Format.JSON_ARRAY)
                .setByteLimit(Rows.MAX_BYTES);
    }

    public QueryResult run() {
        try {
            return access.call(deadline, client -> {
                StatementExecutionAPI api = client.statementExecution();
                return result(api, awaitEnd(api, api.executeStatement(request), deadline));
            });
        } catch (ToolException failure) {
            if (latest != null && isActive(latest)) {
                return cancel(latest, failure);
            }
            throw afterSuccess(failure);
        }
    }

    private StatementResponse awaitEnd(StatementExecutionAPI api, StatementResponse first, Deadline until) {
        StatementResponse statement = first;
        latest = first;
        for (long millis = 50; isActive(statement); millis = Math.min(2 * millis, 1000)) {
            String doing = state(statement) == StatementState.PENDING
                    ? "Waiting for the warehouse, which may be starting"
                    : "Running";
            context.progress(++polls, 0, doing + " (" + deadline.elapsed().toSeconds() + " s)");
            until.pause(Duration.ofMillis(millis));
            statement = api.getStatement(first.getStatementId());
            latest = statement;
        }
        return statement;
    }

    /** Cancelling is best effort. A statement that wins the race has taken effect, so its result is returned. */
    private QueryResult cancel(StatementResponse statement, ToolException reason) {
        Deadline grace = new Deadline(TIME_TO_CANCEL);
        StatementResponse end;
        try {
            end = access.call(grace, client -> {
                client.statementExecution()
                        .cancelExecution(new CancelExecutionRequest().setStatementId(statement.getStatementId()));
                return awaitEnd(client.statementExecution(), statement, grace);
            });
        } catch (ToolException failure) {
            throw new ToolException(reason.getMessage() + " Cancelling statement " + statement.getStatementId()
                    + " was not confirmed, so it may still run. Look in the query history before you repeat it.");
        }
        if (state(end) == StatementState.CANCELED) {
            throw new ToolException(reason.getMessage() + " The statement was cancelled."
                    + (state(statement) == StatementState.PENDING
                            ? " It had not begun: the warehouse may still be starting, so try again in a minute."
                            : ""));
        }
        try {
            return access.call(grace, client -> result(client.statementExecution(), end));
        } catch (ToolException failure) {
            throw afterSuccess(failure);
        }
    }

    private QueryResult result(StatementExecutionAPI api, StatementResponse statement) {
        StatementStatus status = status(statement);
        if (status.getState() == StatementState.SUCCEEDED) {
            return Rows.read(api, statement, request.getRowLimit());
        }
        ServiceError error = requireNonNullElse(status.getError(), new ServiceError());
        throw new ToolException("The statement ended as " + status.getState()
                + (status.getSqlState() == null ? "" : " (SQLSTATE " + status.getSqlState() + ")")
                + (error.getMessage() == null ? "." : ": " + error.getMessage()));
    }

    /** A model that took this for a failed statement would repeat a write. */
    private ToolException afterSuccess(ToolException failure) {
        return latest != null && state(latest) == StatementState.SUCCEEDED
                ? new ToolException("The statement succeeded, but its rows could not be read. " + failure.getMessage())
                : failure;
    }

    /** A state that the SDK does not know is null, and is waited out like a running one. */
    private static boolean isActive(StatementResponse statement) {
        StatementState state = state(statement);
        return state == null || state == StatementState.PENDING || state == StatementState.RUNNING;
    }

    private static @Nullable StatementState state(StatementResponse statement) {
        return status(statement).getState();
    }

    private static StatementStatus status(StatementResponse statement) {
        return requireNonNullElse(statement.getStatus(), new StatementStatus());
    }
}
