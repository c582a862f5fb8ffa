package dev.tenon.samples.databricks.commands;

import dev.tenon.ToolException;
import dev.tenon.samples.databricks.settings.Bundle;
import dev.tenon.samples.databricks.settings.EnvFile;
import dev.tenon.samples.databricks.settings.Settings;
import dev.tenon.samples.databricks.workspace.Scope;
import dev.tenon.samples.databrickscli.DatabricksCli;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;

/** Replaces an app's code. The scopes, resources and permissions of an app that exists are left alone. */
@Command(name = "deploy", description = "Upload target/app and deploy it. Creates the app if there is none.")
public final class DeployCommand extends CliCommand {
    public DeployCommand(Settings settings) {
        super(settings);
    }

    @Override
    void run() throws IOException, InterruptedException {
        if (!Files.exists(Bundle.folder().resolve("app.yaml"))) {
            throw new ToolException(
                    "There is no bundle in " + Bundle.folder() + ". Build the project, and run target/databricks.jar.");
        }
        DatabricksCli cli = cli(settings.workspace());
        String name = appName();
        String remote = "/Workspace/Users/" + userName(cli) + App.sourceFolder(name);
        prepare(cli, name);
        upload(cli, remote);
        System.out.println("Deploying " + name);
        JsonObject status =
                cli.object("apps", "deploy", name, "--source-code-path", remote).object("status");
        if (!"SUCCEEDED".equals(status.text("state"))) {
            throw new ToolException("The deployment did not succeed: " + Json.writeText(status));
        }
        App.get(cli, name).report(settings);
    }

    private static void prepare(DatabricksCli cli, String name) throws IOException, InterruptedException {
        Optional<App> app = App.find(cli, name);
        if (app.isEmpty()) {
            System.out.println("Creating " + name + ", which takes a few minutes");
            Path request = Files.createTempFile("app", ".json");
            try {
                // In a file, since Windows loses the quotes of an argument.
                Files.write(request, Json.write(Map.of("name", name, "user_api_scopes", Scope.ids())));
                cli.object("apps", "create", "--json", "@" + request);
            } finally {
                Files.delete(request);
            }
        } else if (app.get().isStopped()) {
            System.out.println("Starting " + name + ", which takes a few minutes");
            cli.object("apps", "start", name);
        }
    }

    /** Uploads a copy, since {@code sync} skips what Git ignores, and Git ignores {@code target}. */
    private void upload(DatabricksCli cli, String remote) throws IOException, InterruptedException {
        System.out.println("Uploading to " + remote);
        Path copy = Files.createTempDirectory("databricks-app");
        try {
            PathUtils.copyDirectory(Bundle.folder(), copy);
            // No other local setting goes along: not a token, and not leave to write.
            new EnvFile(copy.resolve("app.env"))
                    .update(Map.of(
                            Settings.WAREHOUSE_ID.name(), settings.warehouseId().orElse("")));
            cli.run("workspace", "mkdirs", remote);
            cli.run("sync", copy.toString(), remote, "--full");
            removeOldJars(cli, copy, remote);
            removeOldJars(cli, copy.resolve("lib"), remote + "/lib");
        } finally {
            PathUtils.deleteDirectory(copy);
        }
    }

    /** {@code sync} deletes only what it remembers uploading, and from a new folder it remembers nothing. */
    private static void removeOldJars(DatabricksCli cli, Path local, String remote) throws InterruptedException {
        for (JsonObject entry : cli.objects("workspace", "list", remote)) {
            String path = entry.requireText("path");
            String name = path.substring(path.lastIndexOf('/') + 1);
            if (name.endsWith(".jar")
                    && "FILE".equals(entry.text("object_type"))
                    && !Files.exists(local.resolve(name))) {
                System.out.println("Removing " + name);
                cli.run("workspace", "delete", remote + "/" + name);
            }
        }
    }
}
