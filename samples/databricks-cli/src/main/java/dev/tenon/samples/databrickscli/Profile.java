package dev.tenon.samples.databrickscli;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.ToolException;
import dev.tenon.spi.json.JsonObject;
import java.util.Optional;

/**
 * A profile of the CLI.
 *
 * @param workspace nothing when it has no address that can be used
 * @param usesBrowser whether {@code auth login} made it. A login to any other would erase its credentials.
 * @param isDefault whether the user chose it as the CLI's default
 */
public record Profile(String name, Optional<WorkspaceAddress> workspace, boolean usesBrowser, boolean isDefault) {
    /** Reads an entry of {@code auth profiles}. */
    static Profile of(JsonObject json) {
        return new Profile(
                text(json, "name"),
                workspaceOf(json),
                text(json, "auth_type").equals("databricks-cli"),
                json.isTrue("default"));
    }

    private static Optional<WorkspaceAddress> workspaceOf(JsonObject json) {
        try {
            WorkspaceAddress host = WorkspaceAddress.parse("host", text(json, "host"));
            // Older CLIs write "none" for a profile of a whole account.
            Optional<String> id =
                    WorkspaceAddress.asId(text(json, "workspace_id")).filter(text -> !text.equals("none"));
            return Optional.of(new WorkspaceAddress(
                    host.origin(), id.or(host::id), WorkspaceAddress.asId(text(json, "account_id"))));
        } catch (ToolException unusable) {
            return Optional.empty();
        }
    }

    private static String text(JsonObject json, String name) {
        return requireNonNullElse(json.text(name), "");
    }
}
