package dev.tenon.samples.databricks.workspace;

import com.databricks.sdk.WorkspaceClient;
import com.databricks.sdk.core.DatabricksConfig;
import com.databricks.sdk.core.DatabricksException;
import com.databricks.sdk.core.oauth.OAuthM2MServicePrincipalCredentialsProvider;
import dev.tenon.Caller;
import dev.tenon.McpContext;
import dev.tenon.ToolException;
import dev.tenon.samples.databricks.settings.RunAs;
import dev.tenon.samples.databricks.settings.Settings;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The workspace as tools use it. It chooses one identity for a call, and never falls back to another. */
public final class Workspace {
    /** The claim of a {@link Caller} that holds the token which Apps forwarded. */
    public static final String TOKEN_CLAIM = "forwarded_access_token";

    /** The end of a call's time is kept for cancelling its statement, and for saying what came of that. */
    private static final Duration RESERVE = Duration.ofSeconds(15);

    private static final Duration TIME_TO_SIGN_IN = Duration.ofSeconds(10);

    private final Settings settings;
    private final LatestTokens latestTokens = new LatestTokens();
    private @Nullable DatabricksConfig servicePrincipal;

    public Workspace(Settings settings) {
        this.settings = settings;
    }

    public Settings settings() {
        return settings;
    }

    /** Runs work on the SDK's client, which is good until this returns. Its requests end with the call. */
    public <T> T call(McpContext context, Scope scope, Function<WorkspaceClient, T> work) {
        Deadline deadline = deadline(context);
        return withAccess(context, scope, access -> access.call(deadline, work));
    }

    /** Runs work with a call's access. In a task, that follows its caller's token as the client renews it. */
    public <T> T withAccess(McpContext context, Scope scope, Function<Access, T> work) {
        Caller caller = context.caller();
        if (!context.isTask() || settings.runAs() != RunAs.CALLER) {
            return work.apply(access(caller, scope));
        }
        return latestTokens.during(
                caller.id(),
                forwardedToken(caller),
                latest ->
                        work.apply(new Access(settings.workspace(), () -> checked(latest.get()), RunAs.CALLER, scope)));
    }

    /** Takes note of a request's caller, whose running tasks may need its token. */
    public void heardFrom(Caller caller) {
        if (caller.claims().get(TOKEN_CLAIM) instanceof String token) {
            latestTokens.offer(caller.id(), token);
        }
    }

    /** The deadline at which Tenon ends a call, whatever it is doing. */
    public Duration callTimeout() {
        return withReserve(settings::timeout);
    }

    /** The same for a task. */
    public Duration taskTimeout() {
        return withReserve(settings::taskTimeout);
    }

    private static Duration withReserve(Supplier<Duration> setting) {
        try {
            return setting.get().plus(RESERVE);
        } catch (ToolException malformed) {
            // The call reads the setting again, and says what is wrong with it.
            return RESERVE;
        }
    }

    /** Returns what is left of the call's time for requests to Databricks. */
    public Deadline deadline(McpContext context) {
        Duration limit = context.isTask() ? settings.taskTimeout() : settings.timeout();
        Deadline deadline = new Deadline(
                limit, context.timeLeft().map(left -> left.minus(RESERVE)).orElse(limit));
        context.onCancel(deadline::cancel);
        return deadline;
    }

    /** Throws if there is no workspace, or no token for this caller. */
    public Access access(Caller caller, Scope scope) {
        RunAs runAs = settings.runAs();
        return new Access(settings.workspace(), () -> token(caller, runAs), runAs, scope);
    }

    /** Refuses an action unless the operator allows writes. */
    public void requireWrites(String reason) {
        if (!settings.allowWrites()) {
            throw new ToolException(reason + " Writes are off: only the server's operator can turn them on,"
                    + " with DATABRICKS_ALLOW_WRITES=true.");
        }
    }

    private String token(Caller caller, RunAs runAs) {
        return checked(
                switch (runAs) {
                    case TOKEN_OWNER -> settings.read(Settings.TOKEN);
                    case CALLER -> forwardedToken(caller);
                    case APP -> appToken();
                });
    }

    private static String checked(String token) {
        // The HTTP client would refuse any other with an exception that quotes it.
        if (!token.matches("[!-~]+")) {
            throw new ToolException("The token has a space or a character outside ASCII. Copy it again.");
        }
        return token;
    }

    private static String forwardedToken(Caller caller) {
        if (caller.claims().get(TOKEN_CLAIM) instanceof String token) {
            return token;
        }
        throw new ToolException(
                "Databricks Apps did not forward your token in X-Forwarded-Access-Token. The app's"
                        + " owner must turn on user authorization and restart the app, or set DATABRICKS_RUN_AS=app in app.yaml.");
    }

    /** The SDK keeps the token, and renews it before it expires. */
    private String appToken() {
        try {
            return servicePrincipal()
                    .authenticate()
                    .getOrDefault("Authorization", "")
                    .replaceFirst("^\\S+ ", "");
        } catch (DatabricksException e) {
            throw new ToolException("The app's service principal could not sign in: " + e.getMessage());
        }
    }

    private synchronized DatabricksConfig servicePrincipal() {
        if (servicePrincipal == null) {
            servicePrincipal = new SdkConfig(
                            settings.workspace(),
                            new OAuthM2MServicePrincipalCredentialsProvider(),
                            request -> new Wire(new Deadline(TIME_TO_SIGN_IN)).execute(request))
                    .setDisableAsyncTokenRefresh(true)
                    .setClientId(settings.read(Settings.CLIENT_ID))
                    .setClientSecret(settings.read(Settings.CLIENT_SECRET));
        }
        return servicePrincipal;
    }
}
