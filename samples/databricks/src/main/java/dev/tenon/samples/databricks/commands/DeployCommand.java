package dev.tenon.samples.databricks.commands;

import dev.tenon.ToolException;
import dev.tenon.samples.databricks.settings.Bundle;
import dev.tenon.samples.databricks.settings.EnvFile;
import dev.tenon.samples.databricks.settings.Settings;
import dev.tenon.samples.databricks.workspace.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Replaces an app's code. The scopes, resources and permissions of an app that exists are left alone. */
@Command(name = "deploy", description = "Upload target/app and deploy it. Creates the app if there is none.")
public final class DeployCommand extends CliCommand {
    public DeployCommand(Settings settings) {
        super(settings);
    }

    @Override
    void run() throws IOException {
        if (!Files.exists(Bundle.folder().resolve("app.yaml"))) {
            throw new ToolException(
                    "There is no bundle in " + Bundle.folder() + ". Build the project, and run target/databricks.jar.");
        }
        DatabricksCli cli = cli(settings.host());
        String name = appName();
        String remote = "/Workspace/Users/" + cli.userName() + "/tenon-apps/" + name;
        prepare(cli, name);
        upload(cli, remote);
        System.out.println("Deploying " + name);
        JsonNode status =
                cli.json("apps", "deploy", name, "--source-code-path", remote).path("status");
        if (!status.path("state").asString("").equals("SUCCEEDED")) {
            throw new ToolException("The deployment did not succeed: " + status);
        }
        App.get(cli, name).report(cli.host());
    }

    private static void prepare(DatabricksCli cli, String name) throws IOException {
        Optional<App> app = App.find(cli, name);
        if (app.isEmpty()) {
            System.out.println("Creating " + name + ", which takes a few minutes");
            Path request = Files.createTempFile("app", ".json");
            try {
                // In a file, since Windows loses the quotes of an argument.
                JsonMapper.shared().writeValue(request, Map.of("name", name, "user_api_scopes", Scope.ids()));
                cli.json("apps", "create", "--json", "@" + request);
            } finally {
                Files.delete(request);
            }
        } else if (app.get().isStopped()) {
            System.out.println("Starting " + name + ", which takes a few minutes");
            cli.json("apps", "start", name);
        }
    }

    /** Uploads a copy, since {@code sync} skips what Git ignores, and Git ignores {@code target}. */
    private void upload(DatabricksCli cli, String remote) throws IOException {
        System.out.println("Uploading to " + remote);
        Path copy = Files.createTempDirectory("databricks-app");
        try {
            PathUtils.copyDirectory(Bundle.folder(), copy);
            // No other local setting goes along: not a token, and not leave to write.
            new EnvFile(copy.resolve("app.env"))
                    .update(Map.of(Settings.WAREHOUSE_ID, settings.warehouseId().orElse("")));
            cli.show("workspace", "mkdirs", remote);
            cli.show("sync", copy.toString(), remote, "--full");
        } finally {
            PathUtils.deleteDirectory(copy);
        }
    }
}
