package dev.tenon.samples.drillsite;

import dev.tenon.cli.Cli;
import dev.tenon.samples.drillsite.api.Backend;
import dev.tenon.samples.drillsite.api.NoteStore;
import dev.tenon.samples.drillsite.client.ZoneClient;
import dev.tenon.samples.drillsite.server.ApiTime;
import dev.tenon.samples.drillsite.server.DrillSite;
import dev.tenon.samples.drillsite.server.DrillSiteMcp;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.UUID;
import picocli.CommandLine.Option;

/** The entry point. It adds {@code --demo} and the {@code api} command to Tenon's command line. */
public final class Main {
    @Option(names = "--demo", description = "Use a throw-away backend inside this process.")
    boolean demo;

    private Main() {}

    public static void main(String[] args) {
        Main main = new Main();
        DrillSiteMcp.builder()
                .drillSite(main::drillSite)
                .callTimeout(() -> ApiTime.deadline(Settings.TIMEOUT.readOrDefault(System.getenv())))
                .declare(Settings.URL, Settings.KEY, Settings.TIMEOUT)
                .with(Cli.options(main))
                .with(Cli.command(new ApiCommand()))
                .build()
                .run(args);
    }

    /** Runs at the first call, so the handshake waits for none of this. Tenon closes the result at shutdown. */
    private DrillSite drillSite() {
        Map<String, String> variables = System.getenv();
        // A call must say that this setting is malformed, which the supplier of its deadline cannot.
        Settings.TIMEOUT.read(variables);
        return new DrillSite(
                demo ? demoClient() : new ZoneClient(Settings.URL.read(variables), Settings.KEY.read(variables)));
    }

    /** The backend ends with the process, and has nothing to save. */
    private static ZoneClient demoClient() {
        String key = UUID.randomUUID().toString();
        try {
            return new ZoneClient(Backend.start(0, key, NoteStore.inMemory(), request -> {}), key);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
