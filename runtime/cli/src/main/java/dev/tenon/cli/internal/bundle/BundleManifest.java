package dev.tenon.cli.internal.bundle;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.Setting;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.launch.Endpoint;
import dev.tenon.spi.protocol.ServerInfo;
import dev.tenon.spi.settings.DeclaredSettings;
import dev.tenon.spi.settings.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A bundle's {@code manifest.json}, in version 0.3, and the layout that it describes. */
record BundleManifest(ServerInfo info, List<Setting<?>> settings, Platform platform, List<String> ownOptions) {
    static final String JAR = "server/server.jar";
    static final String RUNTIME = "server/jre";
    static final String SCRIPT = "server/run.sh";

    /** A host may unpack files without their modes, and start them with any PATH. */
    static final String SCRIPT_TEXT = """
            here=${0%/*}
            for program in "$here/jre/bin/java" "$here/jre/lib/jspawnhelper"; do
              [ -x "$program" ] || [ ! -e "$program" ] || command -p chmod u+x "$program"
            done
            exec "$here/jre/bin/java" -jar "$here/server.jar" "$@"
            """;

    private static final String FOLDER = "${__dirname}/";
    private static final Pattern VERSION = Pattern.compile("(\\d+)(\\.\\d+)?(\\.\\d+)?([-+][0-9A-Za-z.+-]+)?");

    JsonObject toJson(JsonObject contract, String author) {
        JsonObject variables = new JsonObject();
        JsonObject fields = new JsonObject();
        for (Setting<?> setting : settings) {
            variables.set(setting.name(), "${user_config." + setting.name() + "}");
            fields.set(setting.name(), field(setting));
        }
        JsonObject server = new JsonObject()
                .set("type", "binary")
                .set("entry_point", JAR)
                .set("mcp_config", launch(FOLDER).setUnlessEmpty("env", variables));
        List<JsonObject> tools = contract.objects("tools").stream()
                .map(tool -> new JsonObject().set("name", tool.get("name")).set("description", tool.get("description")))
                .toList();
        return new JsonObject()
                .set("manifest_version", "0.3")
                .set("name", info.name())
                .set("display_name", info.title())
                .set("version", version())
                .set("description", description())
                .set("author", Map.of("name", author))
                .set("homepage", info.websiteUrl())
                .set("server", server)
                .setUnlessEmpty("user_config", fields)
                .setUnlessEmpty("tools", tools)
                // A listed prompt must have a fixed text, so the host is told to ask the server.
                .set("prompts_generated", !contract.objects("prompts").isEmpty())
                .set("compatibility", Map.of("platforms", List.of(platform.system())));
    }

    /** Returns the command and its arguments, for a bundle in this folder, which ends in a slash. */
    JsonObject launch(String folder) {
        List<String> args =
                new ArrayList<>(platform.isWindows() ? List.of("-jar", folder + JAR) : List.of(folder + SCRIPT));
        args.add(Endpoint.STDIO_FLAG);
        for (String option : ownOptions) {
            if (option.contains("${")) {
                throw new UsageException("A host would take part of " + option.split("=", 2)[0]
                        + " for a variable, and replace it. Use a value without ${...}.");
            }
            args.add(option);
        }
        return new JsonObject()
                .set("command", platform.isWindows() ? folder + RUNTIME + "/bin/java.exe" : "/bin/sh")
                .set("args", args);
    }

    /** Hosts compare versions as semantic ones, so Maven's 1.0-SNAPSHOT becomes 1.0.0-SNAPSHOT. */
    String version() {
        Matcher parts = VERSION.matcher(info.version());
        if (!parts.matches()) {
            throw new UsageException("A bundle needs a version such as 1.2.0 or 1.2.0-beta, but @McpServer has \""
                    + info.version() + "\".");
        }
        return parts.group(1)
                + requireNonNullElse(parts.group(2), ".0")
                + requireNonNullElse(parts.group(3), ".0")
                + requireNonNullElse(parts.group(4), "");
    }

    /** The first paragraph of the best text that the server has. */
    String description() {
        return Stream.of(info.description(), info.instructions(), info.title())
                .filter(Objects::nonNull)
                .filter(text -> !text.isBlank())
                .map(text -> text.strip().split("\\R\\s*\\R", 2)[0].replaceAll("\\s+", " "))
                .findFirst()
                .orElse(info.name());
    }

    /**
     * Without a default, a host passes the text {@code ${user_config.NAME}} for a field that was left empty. An empty
     * one counts as unset, so the server's own default applies.
     */
    private static JsonObject field(Setting<?> setting) {
        return new JsonObject()
                .set("type", "string")
                .set("title", setting.name())
                .set("description", DeclaredSettings.describe(setting))
                .set("required", setting.isRequired())
                .set("sensitive", setting.isSecret())
                .set("default", setting.isRequired() ? null : "");
    }
}
