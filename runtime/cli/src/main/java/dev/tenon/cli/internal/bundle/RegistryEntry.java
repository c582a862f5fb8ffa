package dev.tenon.cli.internal.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.Setting;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.settings.DeclaredSettings;
import dev.tenon.spi.settings.UsageException;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** The MCP Registry's {@code server.json}. What a saved one has beyond the server's own facts is kept. */
final class RegistryEntry {
    static final String PLACEHOLDER = "OWNER/REPOSITORY";

    private static final String SCHEMA = "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json";
    private static final String GITHUB = "https://github.com/";
    private static final int LONGEST_TEXT = 100;

    private final BundleManifest manifest;
    private final JsonObject saved;
    private final @Nullable String github;

    RegistryEntry(BundleManifest manifest, Path file, @Nullable String github) throws IOException {
        if (github != null && !github.matches("[A-Za-z0-9-]+/[\\w.-]+")) {
            throw new UsageException("--github takes " + PLACEHOLDER + ", such as ada/hello.");
        }
        this.manifest = manifest;
        this.saved = Files.exists(file) ? read(file) : new JsonObject();
        this.github = github;
    }

    /** Returns the owner and name of the GitHub repository, as given or as saved, or else {@link #PLACEHOLDER}. */
    String repository() {
        String url = requireNonNullElse(saved.object("repository").text("url"), "");
        return requireNonNullElse(
                github,
                url.startsWith(GITHUB) ? url.substring(GITHUB.length()).replaceFirst("(\\.git)?/*$", "") : PLACEHOLDER);
    }

    String owner() {
        return repository().split("/", 2)[0];
    }

    JsonObject toJson(String bundleName, String sha256) {
        String fileName = URLEncoder.encode(bundleName, UTF_8).replace("+", "%20");
        String name = saved.text("name");
        if (name == null || name.startsWith("io.github.OWNER/")) {
            name = "io.github." + owner() + "/" + manifest.info().name();
        }
        String title = manifest.info().title();
        JsonObject entry = new JsonObject()
                .setAll(saved)
                .set("$schema", SCHEMA)
                .set("name", name)
                .set("title", title == null ? null : shorten(title))
                .set("description", shorten(manifest.description()))
                .set("version", manifest.version())
                .set("websiteUrl", manifest.info().websiteUrl());
        if (github != null) {
            entry.set(
                    "repository",
                    new JsonObject()
                            .setAll(saved.object("repository"))
                            .set("url", GITHUB + github)
                            .set("source", "github"));
        }
        List<JsonObject> packages = new ArrayList<>(saved.objects("packages"));
        // The bundles of this version for other platforms stay.
        packages.removeIf(each -> "mcpb".equals(each.text("registryType"))
                && (!manifest.version().equals(saved.text("version"))
                        || requireNonNullElse(each.text("identifier"), "").endsWith("/" + fileName)));
        for (JsonObject other : packages) {
            // One may be from before the repository was known.
            String address = other.text("identifier");
            other.set("identifier", address == null ? null : address.replace(PLACEHOLDER, repository()));
        }
        packages.add(new JsonObject()
                .set("registryType", "mcpb")
                .set("identifier", GITHUB + repository() + "/releases/download/v" + manifest.version() + "/" + fileName)
                .set("fileSha256", sha256)
                .set("transport", Map.of("type", "stdio"))
                .setUnlessEmpty(
                        "environmentVariables",
                        manifest.settings().stream()
                                .map(RegistryEntry::variable)
                                .toList()));
        return entry.set("packages", packages);
    }

    private static JsonObject variable(Setting<?> setting) {
        return new JsonObject()
                .set("name", setting.name())
                .set("description", DeclaredSettings.describe(setting))
                .set("isRequired", setting.isRequired())
                .set("isSecret", setting.isSecret());
    }

    /** Cuts at the end of a sentence if it can, and else after a word. */
    private static String shorten(String text) {
        if (text.codePointCount(0, text.length()) <= LONGEST_TEXT) {
            return text;
        }
        String start = text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT - 1));
        int sentence = start.lastIndexOf(". ");
        return sentence > 0 ? start.substring(0, sentence + 1) : start.replaceFirst(" \\S*$", "") + "…";
    }

    private static JsonObject read(Path file) throws IOException {
        String text = Files.readString(file).replaceFirst("^\uFEFF", "");
        try {
            if (Json.parse(text) instanceof Map<?, ?> object) {
                return JsonObject.from(object);
            }
        } catch (JacksonException notJson) {
            // The message below fits this case too.
        }
        throw new UsageException(file + " is not a JSON object, so it cannot be updated. Mend it or remove it.");
    }
}
