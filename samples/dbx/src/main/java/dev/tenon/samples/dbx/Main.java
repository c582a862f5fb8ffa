package dev.tenon.samples.dbx;

import dev.tenon.Server;
import dev.tenon.cli.Cli;
import dev.tenon.samples.dbx.config.DataFolder;
import dev.tenon.samples.dbx.config.Settings;
import dev.tenon.samples.dbx.server.Dbx;
import dev.tenon.samples.dbx.server.DbxMcp;
import dev.tenon.samples.dbx.server.DesktopTools;
import dev.tenon.samples.dbx.server.SchemaTools;
import dev.tenon.samples.dbx.server.Workspace;
import picocli.CommandLine.Option;

/** The entry point. It adds {@code --demo} to Tenon's command line. */
public final class Main {
    @Option(names = "--demo", description = "Serve a small SQLite database instead of DBX's connections.")
    boolean demo;

    private final Settings settings;

    Main(Settings settings) {
        this.settings = settings;
    }

    public static void main(String[] args) {
        new Main(new Settings(System.getenv())).server().run(args);
    }

    Server server() {
        return DbxMcp.builder()
                .dbx(() -> new Dbx(workspace()))
                .schemaTools(() -> new SchemaTools(workspace()))
                .desktopTools(() -> new DesktopTools(workspace()))
                .configureTool(Dbx.QUERY_TOOL, tool -> settings.allowsWrites() ? Dbx.describeAsWritable(tool) : tool)
                .visibleIf((tool, caller) -> !settings.isScoped() || !DesktopTools.NAMES.contains(tool.name()))
                .callTimeout(settings::timeout)
                .declare(Settings.declared())
                .with(Cli.options(this))
                .build();
    }

    private Workspace workspace() {
        return new Workspace(
                demo ? Demo::folder : () -> DataFolder.find(settings, System.getProperty("os.name")), settings);
    }
}
