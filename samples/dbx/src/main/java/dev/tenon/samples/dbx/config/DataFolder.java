package dev.tenon.samples.dbx.config;

import dev.tenon.ToolException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The folder in which DBX keeps its files. */
public record DataFolder(Path path) {
    private static final String NAME = "com.dbx.app";

    /** Returns {@code DBX_DATA_DIR}, or else the first of the system's usual folders that has connections. */
    public static DataFolder find(Settings settings, String osName) {
        Optional<Path> chosen = settings.get(Settings.DATA_DIR).map(Path::of);
        if (chosen.isPresent()) {
            if (!Files.isDirectory(chosen.get())) {
                throw new ToolException("DBX_DATA_DIR is not a folder: " + chosen.get());
            }
            return new DataFolder(chosen.get());
        }
        List<DataFolder> usual = parents(settings, osName).stream()
                .map(parent -> new DataFolder(parent.resolve(NAME)))
                .toList();
        return usual.stream()
                .filter(folder -> Files.exists(folder.database()) || Files.exists(folder.connectionsJson()))
                .findFirst()
                .orElse(usual.get(0));
    }

    private static List<Path> parents(Settings settings, String osName) {
        Path home = home(settings);
        if (osName.startsWith("Windows")) {
            return List.of(settings.systemFolder("APPDATA").orElse(home.resolve("AppData/Roaming")));
        }
        if (osName.startsWith("Mac")) {
            return List.of(home.resolve("Library/Application Support"));
        }
        return List.of(
                settings.systemFolder("XDG_DATA_HOME").orElse(home.resolve(".local/share")), home.resolve(".config"));
    }

    /** The key file that DBX keeps outside its folder, and prefers to the keyring. */
    static Path userKeyFile(Settings settings, String osName) {
        Path parent = osName.startsWith("Windows") || osName.startsWith("Mac")
                ? parents(settings, osName).get(0)
                : settings.systemFolder("XDG_CONFIG_HOME").orElse(home(settings).resolve(".config"));
        return parent.resolve("dbx/secret.key");
    }

    private static Path home(Settings settings) {
        return settings.systemFolder("HOME").orElse(Path.of(System.getProperty("user.home")));
    }

    /** Where newer versions of DBX keep everything. */
    public Path database() {
        return path.resolve("dbx.db");
    }

    /** The file that names the desktop app's port. */
    public Path bridgePort() {
        return path.resolve("mcp-bridge-port");
    }

    /** The key of DBX's web and Docker editions. */
    Path keyFile() {
        return path.resolve(".dbx/secret.key");
    }

    Path connectionsJson() {
        return path.resolve("connections.json");
    }

    Path secretsJson() {
        return path.resolve("secrets.json");
    }
}
