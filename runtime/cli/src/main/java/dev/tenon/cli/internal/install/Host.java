package dev.tenon.cli.internal.install;

import dev.tenon.internal.launch.UsageException;
import dev.tenon.internal.text.Spelling;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The hosts that {@code install} knows, and where each keeps its servers. */
enum Host {
    CLAUDE_CODE("Claude Code", "mcpServers", ".mcp.json"),
    CLAUDE_DESKTOP("Claude Desktop", "mcpServers", null),
    CURSOR("Cursor", "mcpServers", ".cursor/mcp.json"),
    VSCODE("VS Code", "servers", ".vscode/mcp.json"),
    WINDSURF("Windsurf", "mcpServers", null),
    CODEX("Codex", "mcp_servers", ".codex/config.toml"),
    GEMINI_CLI("Gemini CLI", "mcpServers", ".gemini/settings.json");

    final String title;
    final String serversKey;
    final @Nullable String projectFile;

    Host(String title, String serversKey, @Nullable String projectFile) {
        this.title = title;
        this.serversKey = serversKey;
        this.projectFile = projectFile;
    }

    static Host named(String typed) {
        String plain = typed.toLowerCase(Locale.ROOT).replaceAll("[ _-]", "");
        List<String> ids = Arrays.stream(values()).map(Host::id).toList();
        return Arrays.stream(values())
                .filter(host ->
                        host.id().replace("-", "").equals(plain) || (host == GEMINI_CLI && plain.equals("gemini")))
                .findFirst()
                .orElseThrow(() -> new UsageException("There is no host " + typed + "."
                        + Spelling.suggestion(typed, ids) + " The hosts are " + String.join(", ", ids) + "."));
    }

    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    boolean namesTransport() {
        return this == CLAUDE_CODE || this == VSCODE;
    }

    ConfigFormat format() {
        return this == CODEX ? new TomlConfig() : new JsonConfig();
    }

    Path userFile(Folders folders) {
        return switch (this) {
            case CLAUDE_CODE ->
                folders.variable("CLAUDE_CONFIG_DIR").orElse(folders.home()).resolve(".claude.json");
            case CLAUDE_DESKTOP ->
                folders.storeApp("Claude").orElse(folders.settings()).resolve("Claude/claude_desktop_config.json");
            case CURSOR -> folders.home().resolve(".cursor/mcp.json");
            case VSCODE -> folders.settings().resolve("Code/User/mcp.json");
            case WINDSURF -> folders.home().resolve(".codeium/windsurf/mcp_config.json");
            case CODEX ->
                folders.variable("CODEX_HOME")
                        .orElse(folders.home().resolve(".codex"))
                        .resolve("config.toml");
            case GEMINI_CLI -> folders.home().resolve(".gemini/settings.json");
        };
    }
}
