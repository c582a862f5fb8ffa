package dev.tenon.processor.schema;

import dev.tenon.processor.model.Feature;
import dev.tenon.processor.model.ProjectFiles;
import dev.tenon.processor.model.View;
import dev.tenon.spi.json.JsonObject;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes what the contract and the catalog say of skills, of views, of embedded files, and of the tool that offers prompts. */
final class FileEntries {
    private FileEntries() {}

    /** The skills, as {@code skills/list} gives them. */
    static List<JsonObject> skills(ProjectFiles files) {
        return files.skills().stream()
                .map(skill -> new JsonObject()
                        .set("uri", skill.uri())
                        .set("frontmatter", skill.frontMatter())
                        .set(
                                "resources",
                                skill.files().stream()
                                        .map(file -> new JsonObject()
                                                .set("uri", file.uri())
                                                .set("digest", file.digest())
                                                .set("size", file.size()))
                                        .toList()))
                .toList();
    }

    /** Each view with what it asks of hosts, which is worth a look when it changes. */
    static List<JsonObject> views(ProjectFiles files) {
        return files.views().stream()
                .sorted(Comparator.comparing(View::uri))
                .map(view -> new JsonObject()
                        .set("uri", view.uri())
                        .set("tool", view.tool())
                        .setUnlessEmpty(
                                "_meta",
                                new JsonObject()
                                        .setUnlessEmpty("ui", view.content().settings())))
                .toList();
    }

    /** Adds to a tool's listing what tells hosts of its view. The rest of a {@code _meta} that was written out stays. */
    static JsonObject withView(JsonObject listing, Feature.Tool tool, ProjectFiles files) {
        JsonObject meta = new JsonObject().setAll(listing.object("_meta"));
        JsonObject ui = new JsonObject().setAll(meta.object("ui"));
        for (View view : files.views()) {
            if (view.tool().equals(tool.name())) {
                ui.set("resourceUri", view.uri());
                // Deprecated, but the official helper still writes it for hosts that know no other.
                meta.set("ui/resourceUri", view.uri());
            }
        }
        if (tool.view().viewOnly()) {
            ui.set("visibility", List.of("app"));
        }
        return listing.setUnlessEmpty("_meta", meta.setUnlessEmpty("ui", ui));
    }

    /** The embedded files, each with the number that the generated class gives its contents. */
    static List<JsonObject> embedded(ProjectFiles files) {
        Map<String, Integer> numbers = new HashMap<>();
        files.distinctContents().forEach(file -> numbers.put(file.digest(), numbers.size()));
        Map<String, JsonObject> views = new HashMap<>();
        views(files).forEach(view -> views.put(view.requireText("uri"), view));
        return files.embedded().stream()
                .map(file -> new JsonObject()
                        .set("uri", file.uri())
                        .set("name", file.name())
                        .setUnlessEmpty("description", file.description())
                        .set("mimeType", file.mimeType())
                        .set("size", file.size())
                        .set("binary", file.isText() ? null : true)
                        .set("contents", numbers.get(file.digest()))
                        .setAll(views.getOrDefault(file.uri(), new JsonObject())))
                .toList();
    }

    /** Its description names no prompt, since some may be hidden from a caller. */
    static JsonObject promptTool(String name) {
        JsonObject properties = new JsonObject()
                .set(
                        "name",
                        new JsonObject()
                                .set("type", "string")
                                .set("description", "The prompt to get. Leave it out to list them all."))
                .set(
                        "arguments",
                        new JsonObject()
                                .set("type", "object")
                                .set("additionalProperties", Map.of("type", "string"))
                                .set("description", "The prompt's arguments, by name."));
        return new JsonObject()
                .set("name", name)
                .set(
                        "description",
                        "Gives this server's prompts, which are ready-made instructions for common tasks. Call it without a name to list"
                                + " them, and then with a name and its arguments to get the instructions to follow.")
                .set(
                        "inputSchema",
                        new JsonObject()
                                .set("type", "object")
                                .set("properties", properties)
                                .set("additionalProperties", false))
                .set("annotations", new JsonObject().set("readOnlyHint", true).set("destructiveHint", false));
    }
}
