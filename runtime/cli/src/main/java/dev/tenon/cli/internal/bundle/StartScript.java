package dev.tenon.cli.internal.bundle;

import dev.tenon.cli.internal.launch.LaunchCommand;
import dev.tenon.cli.internal.launch.LaunchScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a host runs to start a bundle on Linux and macOS. */
final class StartScript {
    /** A host may unpack files without their modes, and start them with any PATH. */
    private static final String PREPARE = """
            tenon_here=${0%/*}
            for tenon_program in "$tenon_here/jre/bin/java" "$tenon_here/jre/lib/jspawnhelper"; do
              [ -x "$tenon_program" ] || [ ! -e "$tenon_program" ] || command -p chmod u+x "$tenon_program"
            done
            set -- "$tenon_here/jre/bin/java" -jar "$tenon_here/server.jar" "$@"
            """;

    /** All versions of a bundle share one folder in the cache, so an update replaces the archive. */
    private static final String LEARN = """
            tenon_caches=${XDG_CACHE_HOME:-$HOME/.cache}
            case $OSTYPE in darwin*) tenon_caches=$HOME/Library/Caches ;; esac
            [ -z "$HOME" ] || set -- %s "$tenon_here/launch.sh" "$tenon_caches/tenon/%s" "$@"
            """;

    private StartScript() {}

    static void write(Path script, String server) throws IOException {
        String learn = "";
        if (LaunchScript.canStart(LaunchCommand.ofThisProcess())) {
            Files.writeString(script.resolveSibling("launch.sh"), LaunchScript.text());
            learn = LEARN.formatted(LaunchScript.SHELL, LaunchScript.cacheName(server, "bundle"));
        }
        Files.writeString(script, PREPARE + learn + "exec \"$@\"\n");
    }
}
