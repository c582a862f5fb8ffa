package dev.tenon.samples.everything;

import dev.tenon.Answer;
import dev.tenon.Content;
import dev.tenon.McpComplete;
import dev.tenon.McpContext;
import dev.tenon.McpParam;
import dev.tenon.McpPrompt;
import dev.tenon.PromptMessage;
import dev.tenon.ResourceContents;
import java.util.List;
import java.util.stream.Stream;

/** Prompts from methods. */
final class Prompts {
    record Background(String context) {}

    /** A prompt of plain text. */
    @McpPrompt
    String testSimplePrompt() {
        return "This is a simple prompt for testing.";
    }

    /**
     * A prompt with arguments.
     *
     * @param arg1 the first, which completes
     * @param arg2 the second
     */
    @McpPrompt
    String testPromptWithArguments(String arg1, String arg2) {
        return "Prompt with arguments: arg1='" + arg1 + "', arg2='" + arg2 + "'";
    }

    @McpComplete
    List<String> suggestions(String arg1) {
        return Stream.of("paris", "park", "test")
                .filter(word -> word.startsWith(arg1))
                .toList();
    }

    /**
     * A prompt that embeds a resource.
     *
     * @param resourceUri the URI to give it
     */
    @McpPrompt
    List<PromptMessage> testPromptWithEmbeddedResource(@McpParam(name = "resourceUri") String resourceUri) {
        ResourceContents contents =
                ResourceContents.text(resourceUri, "text/plain", "Embedded resource content for testing.");
        return List.of(
                PromptMessage.user(Content.resource(contents)),
                PromptMessage.user("Please process the embedded resource above."));
    }

    /** A prompt with an image. */
    @McpPrompt
    List<PromptMessage> testPromptWithImage() {
        return List.of(
                PromptMessage.user(Content.image(Media.png(), "image/png")),
                PromptMessage.user("Please analyze the image above."));
    }

    /** A prompt that first asks the user. */
    @McpPrompt
    String testInputRequiredResultPrompt(McpContext context) {
        Answer<Background> answer = context.ask("user_context", "What are you working on?", Background.class);
        return "Help me with " + answer.accepted().map(Background::context).orElse("my work") + ".";
    }
}
