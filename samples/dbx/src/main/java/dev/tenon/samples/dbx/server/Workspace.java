package dev.tenon.samples.dbx.server;

import static java.util.stream.Collectors.joining;

import dev.tenon.ToolException;
import dev.tenon.samples.dbx.config.DataFolder;
import dev.tenon.samples.dbx.config.SavedConnection;
import dev.tenon.samples.dbx.config.Settings;
import dev.tenon.samples.dbx.config.Store;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The connections that an agent may use. DBX's files are read anew for each call, so a change applies at once. */
public final class Workspace {
    private final Supplier<DataFolder> folder;
    private final Settings settings;

    public Workspace(Supplier<DataFolder> folder, Settings settings) {
        this.folder = folder;
        this.settings = settings;
    }

    List<SavedConnection> connections(String tool) {
        return shown(store(tool));
    }

    /** As in DBX, an id wins over a name, and a scope of one connection needs neither. */
    Target find(String tool, @Nullable String name, @Nullable String id) {
        Store store = store(tool);
        SavedConnection saved = pick(shown(store), name, id);
        store.policy().checkIsUnderstood(saved);
        settings.checkTimeout();
        return new Target(store, saved, settings, saved.database());
    }

    private SavedConnection pick(List<SavedConnection> shown, @Nullable String name, @Nullable String id) {
        if (id != null) {
            return shown.stream()
                    .filter(connection -> connection.id().equals(id))
                    .findFirst()
                    .orElseThrow(() -> new ToolException(
                            "No connection has the id \"" + id + "\". dbx_list_connections gives the ids."));
        }
        if (name != null) {
            return named(shown, name);
        }
        if (settings.isScoped() && shown.size() == 1) {
            return shown.get(0);
        }
        throw new ToolException("Pass connection_name or connection_id. " + choices(shown));
    }

    /** Letter case counts only among names that differ in nothing else. */
    private static SavedConnection named(List<SavedConnection> shown, String name) {
        List<SavedConnection> alike = shown.stream()
                .filter(connection -> connection.name().equalsIgnoreCase(name))
                .toList();
        List<SavedConnection> exact = alike.stream()
                .filter(connection -> connection.name().equals(name))
                .toList();
        List<SavedConnection> found = exact.isEmpty() ? alike : exact;
        if (found.isEmpty()) {
            throw new ToolException("Connection \"" + name + "\" not found. " + choices(shown));
        }
        if (found.size() > 1) {
            throw new ToolException("DBX has several connections named \"" + name + "\". Pass one of these as"
                    + " connection_id: " + quoted(found, SavedConnection::id) + ".");
        }
        return found.get(0);
    }

    private Store store(String tool) {
        Store store = Store.read(folder.get(), settings);
        if (!store.policy().allowsTool(tool)) {
            throw new ToolException(tool + " is turned off in DBX's MCP settings.");
        }
        return store;
    }

    private static List<SavedConnection> shown(Store store) {
        return store.connections().stream().filter(store.policy()::shows).toList();
    }

    private static String choices(List<SavedConnection> shown) {
        return shown.isEmpty()
                ? SchemaTools.NO_CONNECTIONS
                : "The connections are: " + quoted(shown, SavedConnection::name) + ".";
    }

    private static String quoted(List<SavedConnection> connections, Function<SavedConnection, String> field) {
        return connections.stream()
                .map(connection -> '"' + field.apply(connection) + '"')
                .collect(joining(", "));
    }
}
