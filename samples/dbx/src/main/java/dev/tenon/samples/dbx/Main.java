package dev.tenon.samples.dbx;

import dev.tenon.Server;
import dev.tenon.cli.Cli;
import dev.tenon.samples.dbx.config.DataFolder;
import dev.tenon.samples.dbx.config.Settings;
import dev.tenon.samples.dbx.server.DesktopTools;
import dev.tenon.samples.dbx.server.ReadOnlyDbx;
import dev.tenon.samples.dbx.server.ReadOnlyDbxMcp;
import dev.tenon.samples.dbx.server.SchemaTools;
import dev.tenon.samples.dbx.server.Workspace;
import dev.tenon.samples.dbx.server.WritableDbx;
import dev.tenon.samples.dbx.server.WritableDbxMcp;
import picocli.CommandLine.Option;

/** The entry point. Hints are fixed at compile time, so there are two servers: only one may call its queries read-only. */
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
        if (settings.allowsWrites()) {
            return WritableDbxMcp.builder()
                    .writableDbx(() -> new WritableDbx(workspace()))
                    .schemaTools(() -> new SchemaTools(workspace()))
                    .desktopTools(() -> new DesktopTools(workspace()))
                    .with(Cli.options(this))
                    .build();
        }
        return ReadOnlyDbxMcp.builder()
                .readOnlyDbx(() -> new ReadOnlyDbx(workspace()))
                .schemaTools(() -> new SchemaTools(workspace()))
                .desktopTools(() -> new DesktopTools(workspace()))
                .with(Cli.options(this))
                .build();
    }

    private Workspace workspace() {
        return new Workspace(
                demo ? Demo::folder : () -> DataFolder.find(settings, System.getProperty("os.name")), settings);
    }
}
