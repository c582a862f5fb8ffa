package dev.tenon.samples.databricks.workspace;

import com.databricks.sdk.core.CredentialsProvider;
import com.databricks.sdk.core.DatabricksConfig;
import com.databricks.sdk.core.http.HttpClient;
import java.net.URI;

/** A configuration of the SDK that holds only what it is given. */
final class SdkConfig extends DatabricksConfig {
    SdkConfig(URI host, CredentialsProvider credentials, HttpClient http) {
        setHost(host.toString());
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
