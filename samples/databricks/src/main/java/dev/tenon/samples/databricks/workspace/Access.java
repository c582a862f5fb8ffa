package dev.tenon.samples.databricks.workspace;

import com.databricks.sdk.WorkspaceClient;
import com.databricks.sdk.core.CredentialsProvider;
import com.databricks.sdk.core.DatabricksConfig;
import com.databricks.sdk.core.DatabricksError;
import com.databricks.sdk.core.DatabricksException;
import com.databricks.sdk.core.HeaderFactory;
import dev.tenon.ToolException;
import dev.tenon.samples.databricks.settings.RunAs;
import dev.tenon.samples.databrickscli.WorkspaceAddress;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** One call's way into the workspace. It is never shared, so no caller can end up with another's token. */
public final class Access {
    private static final int MAX_MESSAGE_LENGTH = 4000;

    private final WorkspaceAddress host;
    private final Supplier<String> tokens;
    private final RunAs runAs;
    private final Scope scope;
    private volatile String token;

    Access(WorkspaceAddress host, Supplier<String> tokens, RunAs runAs, Scope scope) {
        this.host = host;
        this.tokens = tokens;
        this.runAs = runAs;
        this.scope = scope;
        this.token = tokens.get();
    }

    /** Runs work on the SDK's client. What Databricks refuses becomes a {@link ToolException} without the token. */
    public <T> T call(Deadline deadline, Function<WorkspaceClient, T> work) {
        try {
            return work.apply(new WorkspaceClient(new SdkConfig(host, new Bearer(), new Wire(deadline))));
        } catch (DatabricksError refusal) {
            throw failure(Failures.explain(refusal, runAs, scope));
        } catch (DatabricksException unreadable) {
            throw failure("The answer from " + host
                    + " is not that of a workspace's API. Check DATABRICKS_HOST, and DATABRICKS_WORKSPACE_ID if workspaces share that host. "
                    + unreadable.getMessage());
        } catch (ToolException failure) {
            throw failure(String.valueOf(failure.getMessage()));
        }
    }

    /** Has no cause, since a cause is logged and could quote the token. */
    private ToolException failure(String message) {
        String safe = message.replace(token, "[token]");
        return new ToolException(
                safe.length() > MAX_MESSAGE_LENGTH ? safe.substring(0, MAX_MESSAGE_LENGTH) + " [cut]" : safe);
    }

    /** Asks for the token at each request, since the app's can be renewed during a long statement. */
    private final class Bearer implements CredentialsProvider {
        @Override
        public String authType() {
            return "bearer";
        }

        @Override
        public HeaderFactory configure(DatabricksConfig config) {
            return () -> {
                token = tokens.get();
                return Map.of("Authorization", "Bearer " + token);
            };
        }
    }
}
