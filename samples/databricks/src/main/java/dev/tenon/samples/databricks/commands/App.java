package dev.tenon.samples.databricks.commands;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.ToolException;
import dev.tenon.samples.databricks.settings.Bundle;
import dev.tenon.samples.databricks.settings.Settings;
import dev.tenon.samples.databricks.web.ClaudeCommand;
import dev.tenon.samples.databricks.workspace.Scope;
import dev.tenon.samples.databrickscli.Addresses;
import dev.tenon.samples.databrickscli.DatabricksCli;
import dev.tenon.samples.databrickscli.WorkspaceAddress;
import dev.tenon.spi.json.JsonObject;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An app, as the CLI describes it. */
record App(JsonObject json) {
    /** AI Playground lists only the apps whose names begin so. */
    static final String PREFIX = "mcp-";

    static final String DEFAULT_NAME = PREFIX + "databricks";

    /** The folder of the app's code, below its deployer's home. */
    static String sourceFolder(String name) {
        return "/tenon-apps/" + name;
    }

    static String checkName(String name) {
        if (!name.matches("[a-z0-9][a-z0-9-]*")) {
            throw new ToolException("An app's name has only lowercase letters, digits and hyphens.");
        }
        return name;
    }

    static Optional<App> find(DatabricksCli cli, String name) throws InterruptedException {
        try {
            return Optional.of(new App(cli.object("apps", "get", name)));
        } catch (DatabricksCli.Refusal refusal) {
            if (String.valueOf(refusal.getMessage()).contains(name + " does not exist")) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    static App get(DatabricksCli cli, String name) throws InterruptedException {
        return find(cli, name)
                .orElseThrow(() -> new ToolException("There is no app " + name + ". Run the deploy command."));
    }

    URI url() {
        return Addresses.origin("The app's URL", requireNonNullElse(json.text("url"), ""));
    }

    /** Whether the deploy command put its code there. */
    boolean wasDeployedAs(String name) {
        return Stream.of(
                        json.text("default_source_code_path"),
                        json.object("active_deployment").text("source_code_path"))
                .anyMatch(path -> path != null && path.endsWith(sourceFolder(name)));
    }

    boolean isStopped() {
        return state("compute_status").equals("STOPPED");
    }

    /** Prints the app's state and how to connect, and throws unless it is running. */
    void report(Settings settings) {
        System.out.println("App:      " + describe("app_status"));
        System.out.println("Compute:  " + describe("compute_status"));
        if (json.text("url") != null) {
            System.out.println("Page:     " + url());
            System.out.println("MCP URL:  " + url() + "/mcp/");
        }
        List<String> granted = json.texts("user_api_scopes");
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
        WorkspaceAddress host = settings.workspace();
        String jar = ClaudeCommand.quoted(Bundle.proxy().toString());
        System.out.println("\n" + ClaudeCommand.throughProxy(jar, host, settings.profile(host), url()));
    }

    private String state(String status) {
        return requireNonNullElse(json.object(status).text("state"), "UNKNOWN");
    }

    private String describe(String status) {
        return (state(status) + "  " + requireNonNullElse(json.object(status).text("message"), "")).strip();
    }
}
