package dev.tenon.samples.dbx.config;

import java.util.List;
import java.util.stream.Stream;

/** DBX's policy for agents, with the environment's limits. Where rules differ, the strictest wins. */
public final class Policy {
    private final Json json;
    private final Settings settings;

    Policy(Json json, Settings settings) {
        this.json = json;
        this.settings = settings;
    }

    public boolean allowsTool(String name) {
        return admits(json.get("allowedToolNames"), name);
    }

    /** Whether the agent may know of the connection. */
    public boolean shows(SavedConnection connection) {
        return admits(json.get("allowedConnectionIds"), connection.id())
                && settings.isInScope(connection.id(), connection.name());
    }

    /** Whether only some of the connection's databases may be reached. */
    public boolean limitsDatabases(SavedConnection connection) {
        return settings.scopesDatabase()
                || rules(connection)
                        .map(rule -> rule.get("databaseScope"))
                        .anyMatch(scope -> scope.isPresent() && !scope.text().equals("all"));
    }

    public Access access(SavedConnection connection) {
        // Which group a connection is in is not read, so a group's rule counts for all.
        List<Json> rules = Stream.of(Stream.of(json), rules(connection), json.get("groupPolicies").items().stream())
                .flatMap(stream -> stream)
                .filter(Json::isPresent)
                .toList();
        if (connection.isProtected()
                || rules.stream().anyMatch(rule -> rule.get("readOnly").isTrue())) {
            return Access.READ_BY_POLICY;
        }
        if (!settings.allowsWrites()) {
            return Access.READ_BY_DEFAULT;
        }
        return rules.stream().allMatch(rule -> rule.get("allowDangerousSql").isTrue())
                ? Access.FULL
                : Access.WRITE_ROWS;
    }

    private Stream<Json> rules(SavedConnection connection) {
        return json.get("connectionPolicies").items().stream()
                .filter(rule -> rule.get("connectionId").text().equals(connection.id()));
    }

    /** No list admits everything, and an empty one nothing. */
    private static boolean admits(Json list, String value) {
        return !list.isPresent()
                || list.items().stream().anyMatch(item -> item.text().equals(value));
    }
}
