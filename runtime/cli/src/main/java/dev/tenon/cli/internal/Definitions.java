package dev.tenon.cli.internal;

import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.settings.UsageException;
import dev.tenon.spi.text.Spelling;
import dev.tenon.spi.transport.LocalClient;
import java.util.ArrayList;
import java.util.List;

/** What a server lists to the local caller. It comes through the protocol, so hidden definitions are left out. */
record Definitions(LocalClient client) {
    List<JsonObject> tools() {
        return all("tools/list", "tools");
    }

    List<JsonObject> prompts() {
        return all("prompts/list", "prompts");
    }

    List<JsonObject> resources() {
        return all("resources/list", "resources");
    }

    List<JsonObject> skills() {
        return all("skills/list", "skills");
    }

    List<JsonObject> resourceTemplates() {
        return all("resources/templates/list", "resourceTemplates");
    }

    /** Returns the tool or prompt of this name, or throws a usage error. */
    static JsonObject find(String kind, String name, List<JsonObject> definitions) {
        List<String> names = definitions.stream()
                .map(definition -> definition.requireText("name"))
                .toList();
        if (!names.contains(name)) {
            String suggestion = Spelling.suggestion(name, names);
            throw new UsageException("Unknown " + kind + ": " + name + "."
                    + (suggestion.isEmpty() ? " The list command shows them all." : suggestion));
        }
        return definitions.get(names.indexOf(name));
    }

    private List<JsonObject> all(String method, String member) {
        List<JsonObject> all = new ArrayList<>();
        String cursor = null;
        do {
            JsonObject response = client.request(method, new JsonObject().set("cursor", cursor), notification -> {});
            if (response.containsKey("error")) {
                throw new ListFailedException("The " + member + " could not be listed: "
                        + response.object("error").text("message"));
            }
            all.addAll(response.object("result").objects(member));
            cursor = response.object("result").text("nextCursor");
        } while (cursor != null);
        return all;
    }

    /** The server answered a list with an error. */
    static final class ListFailedException extends RuntimeException {
        private static final long serialVersionUID = 1;

        ListFailedException(String message) {
            super(message);
        }
    }
}
