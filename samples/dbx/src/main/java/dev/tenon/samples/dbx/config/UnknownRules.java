package dev.tenon.samples.dbx.config;

import dev.tenon.ToolException;
import java.util.List;
import java.util.Set;

/** Refuses where DBX's policy says something that this server does not apply, since that may be a restriction. */
final class UnknownRules {
    private static final String MASKING = "resultProtection";
    private static final Set<String> MODE = Set.of("readOnly", "allowDangerousSql");
    private static final Set<String> GLOBAL = Set.of(
            "configured",
            "allowedConnectionIds",
            "allowedGroupIds",
            "allowedToolNames",
            "connectionPolicies",
            "groupPolicies",
            "queryTimeoutSecs",
            MASKING);
    private static final Set<String> OF_A_CONNECTION = Set.of(
            "connectionId",
            "executionModeConfigured",
            "executionModePolicyVersion",
            "databaseScope",
            "allowedDatabases",
            "databasePolicies",
            "allowSalesforceDml");

    private UnknownRules() {}

    static void checkGlobal(Json policy) {
        checkFields(policy, GLOBAL);
    }

    static void check(Json policy, SavedConnection connection, List<Json> rules, List<Json> groupRules) {
        checkMasking(policy.get(MASKING), connection);
        groupRules.forEach(rule -> checkFields(rule, Set.of("groupId")));
        for (Json rule : rules) {
            checkFields(rule, OF_A_CONNECTION);
            rule.get("databasePolicies").items().forEach(inner -> checkFields(inner, Set.of("databaseName")));
            if (rule.get("executionModePolicyVersion").number() > 1) {
                throw refusal("executionModePolicyVersion");
            }
            if (!rule.get("databaseScope").text().matches("|all|selected|none")) {
                throw refusal("databaseScope");
            }
        }
    }

    /** Masking that is off, or on for other connections only, restricts nothing here. */
    private static void checkMasking(Json masking, SavedConnection connection) {
        boolean overridden = masking.get("overrides").items().stream()
                .filter(rule -> List.of("", connection.id())
                        .contains(rule.get("connectionId").text().strip()))
                .anyMatch(rule -> !rule.get("settings").required().isOff());
        boolean otherwise = masking.fields().stream()
                .filter(field -> !field.equals("overrides") && !field.equals("hashKey"))
                .anyMatch(field -> !masking.get(field).isOff());
        if (overridden || otherwise) {
            throw refusal(MASKING);
        }
    }

    private static void checkFields(Json rule, Set<String> known) {
        for (String field : rule.fields()) {
            Json value = rule.get(field);
            boolean restricts = Json.isPermission(field) ? value.isPresent() : !value.isOff();
            if (restricts && !known.contains(field) && !MODE.contains(field)) {
                throw refusal(field);
            }
        }
    }

    private static ToolException refusal(String field) {
        return new ToolException("Refused: DBX's MCP settings have a rule, " + field
                + ", that this server cannot apply. Ask the user to use DBX's own MCP server for this.");
    }
}
