package dev.tenon.processor.schema;

import dev.tenon.processor.model.ProjectFiles;
import dev.tenon.spi.json.JsonObject;
import java.util.List;
import java.util.Map;

/** Writes what the contract and the catalog say of skills, of embedded files, and of the tool that offers prompts. */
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

    /** The embedded files, in the order that the generated class counts them. */
    static List<JsonObject> embedded(ProjectFiles files) {
        return files.embedded().stream()
                .map(file -> new JsonObject()
                        .set("uri", file.uri())
                        .set("name", file.name())
                        .setUnlessEmpty("description", file.description())
                        .set("mimeType", file.mimeType())
                        .set("size", file.size())
                        .set("binary", file.isText() ? null : true))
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
