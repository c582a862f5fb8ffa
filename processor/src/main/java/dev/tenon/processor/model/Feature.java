package dev.tenon.processor.model;

import dev.tenon.processor.report.Site;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.TaskUse;
import dev.tenon.spi.uri.UriTemplate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that a server offers. Titles that were not given are empty. */
public sealed interface Feature {
    String name();

    String title();

    String description();

    /** Further members of its listing, such as icons. */
    default JsonObject presentation() {
        return new JsonObject();
    }

    /** What a caller must hold to use it. */
    List<String> scopes();

    /** Where the name was given. */
    Site site();

    /** The declaration, as a message names it: {@code Zones.rank} or {@code prompts/plan.md}. */
    String origin();

    /** The arguments or variables that a client gives. */
    List<String> argumentNames();

    /** A feature that a method serves. */
    sealed interface Method extends Feature {
        Invocation invocation();

        @Override
        default List<String> argumentNames() {
            return invocation().parameters().stream().map(Property::name).toList();
        }
    }

    /** A tool, with the hints that were written out, by their names on the wire. */
    record Tool(
            String name,
            String title,
            String description,
            JsonObject presentation,
            View.Use view,
            Map<String, Boolean> hints,
            List<String> scopes,
            CallBounds bounds,
            TaskUse task,
            Invocation invocation,
            Site site,
            String origin)
            implements Method {}

    /** A prompt that a method writes. */
    record Prompt(
            String name,
            String title,
            String description,
            JsonObject presentation,
            List<String> scopes,
            Invocation invocation,
            Site site,
            String origin)
            implements Method {}

    /** A resource or a resource template. The media type is empty when the method's result carries it. */
    record Resource(
            String name,
            String title,
            String description,
            JsonObject presentation,
            List<String> scopes,
            String uri,
            UriTemplate template,
            String mimeType,
            int cacheSeconds,
            boolean cacheShared,
            Invocation invocation,
            Site site,
            String origin)
            implements Method {
        public boolean isTemplate() {
            return !template.variables().isEmpty();
        }
    }

    /** A prompt from a markdown file. */
    record PromptFile(
            String name,
            String title,
            String description,
            List<String> scopes,
            List<Input> inputs,
            List<Part> parts,
            Site site,
            String origin)
            implements Feature {
        @Override
        public List<String> argumentNames() {
            return inputs.stream().map(Input::name).toList();
        }

        /** An argument. Only one with a default is optional, and that may be empty. */
        public record Input(
                String name, String description, @Nullable String defaultText) {}

        /** Literal text, or the name of an argument. */
        public record Part(String text, boolean isArgument) {}
    }
}
