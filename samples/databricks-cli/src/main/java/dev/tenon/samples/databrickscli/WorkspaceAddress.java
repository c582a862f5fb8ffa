package dev.tenon.samples.databrickscli;

import dev.tenon.Setting;
import dev.tenon.ToolException;
import java.net.URI;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a workspace is.
 *
 * @param id tells it from the other workspaces of a shared host, which answers with a login page without it
 * @param accountId only helps the CLI to sign in
 */
public record WorkspaceAddress(URI origin, Optional<String> id, Optional<String> accountId) {
    private static final String ID_RULE = "only letters, digits and hyphens";

    public static final Setting<String> HOST = Setting.text("DATABRICKS_HOST", "Your workspace's address.");

    public static final Setting<Optional<String>> ID = Setting.text(
                    "DATABRICKS_WORKSPACE_ID", "The workspace's id, which follows ?o= in its address.")
            .as(ID_RULE, WorkspaceAddress::asId)
            .optional();

    /** Reads an address as {@link Addresses#parse} does, with the ids under each name that the CLI knows. */
    public static WorkspaceAddress parse(String source, String text) {
        URI uri = Addresses.parse(source, text);
        return new WorkspaceAddress(
                Addresses.origin(uri),
                parameter(source, uri, "o", "w", "workspace_id"),
                parameter(source, uri, "a", "account_id"));
    }

    /** Returns this address with another id, if one is given. */
    public WorkspaceAddress withId(Optional<String> other) {
        return new WorkspaceAddress(origin, other.or(() -> id), accountId);
    }

    /** Whether nothing says that this is another workspace. */
    public boolean mayBe(WorkspaceAddress other) {
        return origin.equals(other.origin) && (id.isEmpty() || other.id.isEmpty() || id.equals(other.id));
    }

    /** The address of a page, for a browser. */
    public String page(String path) {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        // The CLI ignores an "o" that is not a number.
        id.ifPresent(value -> query.add((value.matches("\\d+") ? "o=" : "w=") + value));
        accountId.ifPresent(value -> query.add("a=" + value));
        return origin + path + query;
    }

    /** The address as one word of a shell command. Double quotes work in every shell, and it has nothing to escape. */
    public String quoted() {
        return id.isEmpty() && accountId.isEmpty() ? toString() : '"' + toString() + '"';
    }

    @Override
    public String toString() {
        return page("");
    }

    private static Optional<String> parameter(String source, URI uri, String... names) {
        for (String name : names) {
            Matcher value = Pattern.compile("&" + name + "=([^&]+)").matcher("&" + uri.getRawQuery());
            if (value.find()) {
                return Optional.of(asId(value.group(1))
                        .orElseThrow(() -> new ToolException(
                                "The id after " + name + "= in " + source + " must be " + ID_RULE + ".")));
            }
        }
        return Optional.empty();
    }

    static Optional<String> asId(String text) {
        return Optional.of(text).filter(id -> id.matches("[\\w-]+"));
    }
}
