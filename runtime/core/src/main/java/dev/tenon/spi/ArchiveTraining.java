package dev.tenon.spi;

import dev.tenon.internal.server.StandInServer;
import java.util.List;

/**
 * A program that loads what any first call needs, for the JVM to archive. None of the user's classes is loaded, so none
 * runs, and no archive can hold an old version of one.
 */
public final class ArchiveTraining {
    /** The argument that has it load Jackson too. A start checks the whole archive, so give it only where it is needed. */
    public static final String WITH_JACKSON = "--jackson";

    private ArchiveTraining() {}

    /** Returns what to send on its stdin: a handshake, a list, and a call at each kind of revision. */
    public static String messages() {
        return """
                {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25",\
                "capabilities":{"roots":{},"sampling":{},"elicitation":{}}}}
                {"jsonrpc":"2.0","method":"notifications/initialized"}
                {"jsonrpc":"2.0","id":2,"method":"tools/list"}
                """ + StandInServer.call(3, false) + StandInServer.call(4, true);
    }

    /** Serves on stdio until the end of input. */
    public static void main(String[] args) {
        if (List.of(args).contains(WITH_JACKSON)) {
            StandInServer.loadJackson();
        }
        StandInServer.create().run();
    }
}
