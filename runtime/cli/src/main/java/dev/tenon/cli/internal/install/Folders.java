package dev.tenon.cli.internal.install;

import dev.tenon.spi.settings.Environment;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;

/** The user's folders, found as the hosts find them. */
record Folders(Path home, String osName, Map<String, String> environment) {
    static Folders ofThisUser() {
        String osName = System.getProperty("os.name");
        // Hosts follow HOME, which Java's user.home does not; but a user.home that was given is meant.
        boolean homeGiven = ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .anyMatch(each -> each.startsWith("-Duser.home="));
        String variable = homeGiven
                ? null
                : Environment.ofProcess().variables().get(osName.startsWith("Windows") ? "USERPROFILE" : "HOME");
        return new Folders(
                Path.of(variable == null || variable.isEmpty() ? System.getProperty("user.home") : variable),
                osName,
                Environment.ofProcess().variables());
    }

    Optional<Path> variable(String name) {
        return Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isEmpty())
                .map(Path::of);
    }

    /** Where desktop applications keep their settings. */
    Path settings() {
        if (osName.startsWith("Windows")) {
            return variable("APPDATA").orElse(home.resolve("AppData/Roaming"));
        }
        return osName.startsWith("Mac")
                ? home.resolve("Library/Application Support")
                : variable("XDG_CONFIG_HOME").orElse(home.resolve(".config"));
    }

    /** Where programs keep files that they need. */
    Path data() {
        return osName.startsWith("Windows") || osName.startsWith("Mac")
                ? settings()
                : variable("XDG_DATA_HOME").orElse(home.resolve(".local/share"));
    }

    /** Where programs keep what they can make again. */
    Path cache() {
        if (osName.startsWith("Windows")) {
            return variable("LOCALAPPDATA").orElse(home.resolve("AppData/Local"));
        }
        return osName.startsWith("Mac")
                ? home.resolve("Library/Caches")
                : variable("XDG_CACHE_HOME").orElse(home.resolve(".cache"));
    }

    /** The settings folder of an application from the Microsoft Store, which sees its own copy of AppData. */
    Optional<Path> storeApp(String name) {
        File[] packages = variable("LOCALAPPDATA")
                .map(local -> local.resolve("Packages").toFile().listFiles())
                .orElse(new File[0]);
        return Arrays.stream(packages)
                .filter(each -> each.getName().startsWith(name + "_"))
                .map(each -> each.toPath().resolve("LocalCache/Roaming"))
                .filter(roaming -> Files.isDirectory(roaming.resolve(name)))
                .min(Comparator.naturalOrder());
    }
}
