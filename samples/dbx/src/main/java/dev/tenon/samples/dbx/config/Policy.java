package dev.tenon.samples.dbx.config;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** DBX's policy for agents, with the environment's limits. */
public final class Policy {
    private static final int USUAL_SECONDS = 30;

    private final Json json;
    private final Groups groups;
    private final Settings settings;

    Policy(Json json, Groups groups, Settings settings) {
        this.json = json;
        this.groups = groups;
        this.settings = settings;
        if (json.isPresent()) {
            json.get("readOnly").required();
        }
        UnknownRules.checkGlobal(json);
    }

    public boolean allowsTool(String name) {
        Json tools = json.get("allowedToolNames");
        return !tools.isPresent() || tools.texts().contains(name);
    }

    /** Whether the agent may know of the connection. No list admits all connections, and an empty one none. */
    public boolean shows(SavedConnection connection) {
        Json ids = json.get("allowedConnectionIds");
        boolean allowed = !ids.isPresent()
                || ids.texts().contains(connection.id())
                || json.get("allowedGroupIds").texts().stream()
                        .anyMatch(group -> groups.around(connection).contains(group));
        return allowed && settings.isInScope(connection.id(), connection.name());
    }

    /** Fails if the connection is under a restriction that this server cannot apply. */
    public void checkIsUnderstood(SavedConnection connection) {
        UnknownRules.check(
                json,
                connection,
                rules(connection).toList(),
                groupRules(connection).toList());
    }

    /** The only databases that may be reached, if there is such a limit. */
    public Optional<List<String>> databases(SavedConnection connection) {
        Stream<List<String>> limits = rules(connection)
                .filter(rule ->
                        !List.of("", "all").contains(rule.get("databaseScope").text()))
                .map(rule -> rule.get("databaseScope").text().equals("selected")
                        ? rule.get("allowedDatabases").texts()
                        : List.of());
        return Stream.concat(limits, settings.scopedDatabase().map(List::of).stream())
                .reduce((first, second) ->
                        first.stream().filter(second::contains).toList());
    }

    /** Whether the connection's databases have modes of their own, so that a statement must keep to one. */
    public boolean variesByDatabase(SavedConnection connection) {
        return rules(connection)
                .anyMatch(rule -> !rule.get("databasePolicies").items().isEmpty());
    }

    /** The nearest rule wins: the database's, the connection's, the innermost group's, then the global one. */
    public Access access(SavedConnection connection, String database) {
        if (connection.isProtected()) {
            return Access.READ_ONLY;
        }
        Access access = mode(json);
        for (String group : groupIds(connection)) {
            access = narrowest(matching(json.get("groupPolicies"), "groupId", group))
                    .orElse(access);
        }
        List<Json> rules = rules(connection).toList();
        // A rule that an older DBX saved has no version, and can only narrow.
        boolean overrides = rules.stream()
                .allMatch(rule -> rule.get("executionModePolicyVersion").number() == 1);
        access = apply(
                rules.stream()
                        .filter(rule -> rule.get("executionModeConfigured").isTrueOrAbsent()),
                overrides,
                access);
        // DBX drops a database's rule unless the connection is limited to selected databases. Here it still narrows.
        boolean selected =
                rules.stream().allMatch(rule -> rule.get("databaseScope").text().equals("selected"));
        return apply(
                rules.stream().flatMap(rule -> matching(rule.get("databasePolicies"), "databaseName", database)),
                overrides && selected,
                access);
    }

    private static Access apply(Stream<Json> rules, boolean mayWiden, Access outer) {
        return narrowest(rules)
                .map(mode -> mayWiden ? mode : mode.atMost(outer))
                .orElse(outer);
    }

    /** DBX's limit for a statement: the policy's, else the connection's unless the environment has one. Zero is none. */
    public Optional<Duration> timeout(SavedConnection connection) {
        Json policy = json.get("queryTimeoutSecs");
        int seconds = policy.isPresent()
                ? policy.number()
                : settings.hasTimeout() ? 0 : connection.timeoutSeconds().orElse(USUAL_SECONDS);
        return seconds > 0 ? Optional.of(Duration.ofSeconds(seconds)) : Optional.empty();
    }

    private Stream<Json> rules(SavedConnection connection) {
        return matching(json.get("connectionPolicies"), "connectionId", connection.id());
    }

    private Stream<Json> groupRules(SavedConnection connection) {
        return groupIds(connection).stream().flatMap(id -> matching(json.get("groupPolicies"), "groupId", id));
    }

    private List<String> groupIds(SavedConnection connection) {
        return json.get("groupPolicies").items().isEmpty() ? List.of() : groups.around(connection);
    }

    private static Stream<Json> matching(Json rules, String field, String value) {
        return rules.items().stream()
                .filter(rule -> rule.get(field).text().strip().equals(value));
    }

    private static Optional<Access> narrowest(Stream<Json> rules) {
        return rules.map(Policy::mode).reduce(Access::atMost);
    }

    private static Access mode(Json rule) {
        if (rule.get("readOnly").isTrue()) {
            return Access.READ_ONLY;
        }
        return rule.get("allowDangerousSql").isTrue() ? Access.FULL : Access.WRITE_ROWS;
    }
}
