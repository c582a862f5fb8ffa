package dev.tenon.samples.databricks.workspace;

import com.databricks.sdk.core.CredentialsProvider;
import com.databricks.sdk.core.DatabricksConfig;
import com.databricks.sdk.core.http.HttpClient;
import dev.tenon.samples.databrickscli.WorkspaceAddress;

/** A configuration of the SDK that holds only what it is given. */
final class SdkConfig extends DatabricksConfig {
    SdkConfig(WorkspaceAddress host, CredentialsProvider credentials, HttpClient http) {
        setHost(host.origin().toString());
        host.id().ifPresent(this::setWorkspaceId);
        setCredentialsProvider(credentials);
        setAuthType(credentials.authType());
        setHttpClient(http);
        setDisableRetries(true);
    }

    /** The SDK would fill the gaps from the environment, {@code ~/.databrickscfg} and a request for each client. */
    @Override
    public synchronized DatabricksConfig resolve() {
        return this;
    }
}
