package dev.tenon.cli.internal.install;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A kind of configuration file, edited as text so that comments and layout stay. */
interface ConfigFormat {
    /** Throws {@link JacksonException} for text that does not parse. */
    JsonNode parse(String text);

    /** Returns the text with these members set in one server's entry, which is created if it is missing. */
    String withEntry(String text, String serversKey, String name, ObjectNode members);
}
