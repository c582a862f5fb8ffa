package dev.tenon.cli.internal.bundle;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.Setting;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.launch.Endpoint;
import dev.tenon.spi.protocol.ServerInfo;
import dev.tenon.spi.settings.DeclaredSettings;
import dev.tenon.spi.settings.UsageException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A bundle's {@code manifest.json}, in version 0.3, and the layout that it describes. */
record BundleManifest(ServerInfo info, List<Setting<?>> settings, Platform platform, List<String> ownOptions) {
    static final String JAR = "server/server.jar";
    static final String RUNTIME = "server/jre";
    static final String SCRIPT = "server/run.sh";
    static final String ICON = "icon.png";

    private static final byte[] PNG = {(byte) 0x89, 'P', 'N', 'G'};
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
                .set("icon", icon().isPresent() ? ICON : null)
                .set("server", server)
                .setUnlessEmpty("user_config", fields)
                .setUnlessEmpty("tools", tools)
                // Claude Desktop refuses a listed prompt whose answer differs from its text here, so none is listed.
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

    /** Returns the server's first icon that is a PNG in a {@code data:} URI. Claude Desktop shows only a file of the bundle. */
    Optional<byte[]> icon() {
        return info.icons().stream()
                .map(icon -> icon.src().split("(?i)^data:image/png;base64,", 2))
                .filter(parts -> parts.length == 2)
                .map(parts -> decode(parts[1]))
                .filter(bytes -> Arrays.equals(Arrays.copyOf(bytes, PNG.length), PNG))
                .findFirst();
    }

    private static byte[] decode(String base64) {
        try {
            return Base64.getMimeDecoder().decode(base64);
        } catch (IllegalArgumentException malformed) {
            throw new UsageException("An icon of @McpServer is not valid Base64: " + malformed.getMessage());
        }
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
