package dev.tenon.samples.databricks.commands;

import dev.tenon.ToolException;
import dev.tenon.samples.databricks.settings.Addresses;
import dev.tenon.samples.databricks.settings.Bundle;
import dev.tenon.samples.databricks.web.ClaudeCommand;
import dev.tenon.samples.databricks.workspace.Scope;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** An app, as the CLI describes it. */
record App(JsonNode json) {
    static String checkName(String name) {
        if (!name.matches("[a-z0-9][a-z0-9-]*")) {
            throw new ToolException("An app's name has only lowercase letters, digits and hyphens.");
        }
        return name;
    }

    static Optional<App> find(DatabricksCli cli, String name) throws IOException {
        try {
            return Optional.of(new App(cli.json("apps", "get", name)));
        } catch (DatabricksCli.Refusal refusal) {
            if (String.valueOf(refusal.getMessage()).contains(name + " does not exist")) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    static App get(DatabricksCli cli, String name) throws IOException {
        return find(cli, name)
                .orElseThrow(() -> new ToolException("There is no app " + name + ". Run the deploy command."));
    }

    URI url() {
        return Addresses.origin("The app's URL", json.path("url").asString(""));
    }

    boolean isStopped() {
        return state("compute_status").equals("STOPPED");
    }

    /** Prints the app's state and how to connect, and throws unless it is running. */
    void report(URI host) {
        System.out.println("App:      " + describe("app_status"));
        System.out.println("Compute:  " + describe("compute_status"));
        if (json.hasNonNull("url")) {
            System.out.println("Page:     " + url());
            System.out.println("MCP URL:  " + url() + "/mcp/");
        }
        List<String> granted = json.path("user_api_scopes")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
        List<String> missing =
                Scope.ids().stream().filter(id -> !granted.contains(id)).toList();
        if (!missing.isEmpty()) {
            System.out.println("To run every tool as its caller, add these scopes under the app's user authorization: "
                    + String.join(", ", missing));
        }
        if (!state("app_status").equals("RUNNING")) {
            throw new ToolException(
                    "The app is not running. Read its logs in the workspace, or run the deploy command.");
        }
        String jar = "'" + Bundle.proxy().toString().replace("'", "'\\''") + "'";
        System.out.println("\n" + ClaudeCommand.throughProxy(jar, host, url()));
    }

    private String state(String status) {
        return json.path(status).path("state").asString("UNKNOWN");
    }

    private String describe(String status) {
        return (state(status) + "  " + json.path(status).path("message").asString("")).strip();
    }
}
