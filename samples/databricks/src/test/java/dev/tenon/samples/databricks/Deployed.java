package dev.tenon.samples.databricks;

import dev.tenon.samples.databricks.fake.AppsCli;
import dev.tenon.samples.databricks.fake.FakeWarehouse;
import dev.tenon.samples.databricks.fake.FakeWorkspace;
import dev.tenon.samples.proxy.fake.FakeCli;
import dev.tenon.samples.proxy.fake.FrontDoor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The server as Apps would run it, behind a fake of the platform's gateway, and a member's laptop with a fake CLI. */
final class Deployed implements AutoCloseable {
    final FakeWorkspace workspace = new FakeWorkspace();
    final HttpServer server;
    final AppsCli cli;
    final FrontDoor door;
    final Machine laptop;

    Deployed(Path folder) throws Exception {
        Path container = Files.createDirectory(folder.resolve("container"));
        server = HttpServer.start(
                Machine.apps(container, workspace)
                        .set("DATABRICKS_SQL_WAREHOUSE_ID", FakeWarehouse.ID)
                        .server(),
                container);
        cli = new AppsCli(folder.resolve("cli"), workspace.url());
        door = new FrontDoor(server.url(), cli.auth::isValid, folder.resolve("door"));
        cli.set("url", door.url());
        cli.hasApp("RUNNING", "ACTIVE");
        laptop = new Machine(folder).set("PATH", cli.path()).jvmOptions(door.jvmOptions());
        for (int serial = 1; serial <= 2; serial++) {
            workspace.grant(FakeCli.TOKEN_PREFIX + serial, FrontDoor.USER, "sql", "catalog.catalogs:read");
        }
    }

    List<String> proxy() {
        return laptop.jar(
                "databricks-proxy.jar", "--databricks-host", workspace.url(), "--databricks-app-url", door.url());
    }

    @Override
    public void close() throws IOException {
        door.close();
        server.close();
        workspace.close();
    }
}
