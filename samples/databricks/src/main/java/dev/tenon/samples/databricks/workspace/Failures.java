package dev.tenon.samples.databricks.workspace;

import static java.util.Objects.requireNonNullElse;

import com.databricks.sdk.core.DatabricksError;
import dev.tenon.samples.databricks.settings.RunAs;
import java.util.Locale;

/** Puts the workspace's refusals into words that say what to do. */
final class Failures {
    private Failures() {}

    static String describe(DatabricksError error) {
        String code = requireNonNullElse(error.getErrorCode(), "");
        String message = requireNonNullElse(error.getMessage(), "").strip();
        // A gateway's error is a whole web page.
        String detail = message.isEmpty() || message.startsWith("<") ? "" : ": " + message.replaceFirst("\\.$", "");
        return ("Databricks answered " + error.getStatusCode() + " " + code).strip() + detail + ".";
    }

    static String explain(DatabricksError error, RunAs runAs, Scope scope) {
        return (describe(error) + " " + remedy(error, runAs, scope)).strip();
    }

    private static String remedy(DatabricksError error, RunAs runAs, Scope scope) {
        int status = error.getStatusCode();
        String message = requireNonNullElse(error.getMessage(), "").toLowerCase(Locale.ROOT);
        if (status < 400) {
            return "That is a redirect, which no token follows. Check DATABRICKS_HOST.";
        }
        if (status == 429) {
            return "The workspace is busy. Try again later.";
        }
        if (status != 401 && status != 403) {
            return "";
        }
        boolean lacksScope = message.contains("required scope") || message.contains("invalid scope");
        boolean badToken = status == 401 || message.contains("access token") || message.contains("expired");
        return switch (runAs) {
            case TOKEN_OWNER -> lacksScope || badToken ? "Set DATABRICKS_TOKEN to a valid token for this API." : "";
            case CALLER -> lacksScope ? scope.remedy() : badToken ? "Your sign-in has expired. Call again." : "";
            case APP -> "Calls run as the app, so its service principal needs the permission.";
        };
    }
}
