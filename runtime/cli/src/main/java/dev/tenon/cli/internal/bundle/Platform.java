package dev.tenon.cli.internal.bundle;

import dev.tenon.spi.settings.UsageException;
import java.util.Locale;

/**
 * What a runtime that this JVM links will run on.
 *
 * @param system as a manifest names it
 */
record Platform(String system, String processor) {
    static Platform ofThisJvm() {
        String name = System.getProperty("os.name");
        String system = switch (name.toLowerCase(Locale.ROOT).split(" ", 2)[0]) {
            case "linux" -> "linux";
            case "mac" -> "darwin";
            case "windows" -> "win32";
            default -> throw new UsageException("A bundle is for Linux, macOS or Windows, and this is " + name + ".");
        };
        String processor = System.getProperty("os.arch");
        return new Platform(
                system,
                switch (processor) {
                    case "amd64", "x86_64" -> "x64";
                    case "aarch64" -> "arm64";
                    default -> processor;
                });
    }

    boolean isWindows() {
        return system.equals("win32");
    }
}
