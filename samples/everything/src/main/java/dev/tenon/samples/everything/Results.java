package dev.tenon.samples.everything;

import dev.tenon.Content;
import dev.tenon.McpContext;
import dev.tenon.McpParam;
import dev.tenon.McpTool;
import dev.tenon.ResourceContents;
import dev.tenon.ToolResult;
import java.util.List;

/** What a tool can return. */
final class Results {
    /** Returns text. */
    @McpTool(readOnly = true)
    String testSimpleText() {
        return "This is a simple text response for testing.";
    }

    /** Returns an image. */
    @McpTool(readOnly = true)
    Content testImageContent() {
        return Content.image(Media.png(), "image/png");
    }

    /** Returns a sound. */
    @McpTool(readOnly = true)
    Content testAudioContent() {
        return Content.audio(Media.wav(), "audio/wav");
    }

    /** Returns a resource with its contents. */
    @McpTool(readOnly = true)
    Content testEmbeddedResource() {
        return Content.resource(ResourceContents.text(
                "test://embedded-resource", "text/plain", "This is an embedded resource content."));
    }

    /** Returns a link to a resource. */
    @McpTool(readOnly = true)
    Content testResourceLink() {
        return Content.link("test://static-text", "static_text");
    }

    /** Returns text, an image and a resource together. */
    @McpTool(readOnly = true)
    List<Content> testMultipleContentTypes() {
        return List.of(
                Content.text("Multiple content types test:"),
                Content.image(Media.png(), "image/png"),
                Content.resource(ResourceContents.text(
                        "test://mixed-content-resource", "application/json", "{\"test\":\"data\",\"value\":123}")));
    }

    /** Fails with a message for the model, as throwing a ToolException would. */
    @McpTool(readOnly = true)
    ToolResult testErrorHandling() {
        return ToolResult.error("This tool intentionally returns an error for testing");
    }

    /**
     * Returns structured data.
     *
     * @param region where to run; over HTTP it is also a header, on which a gateway can route
     */
    @McpTool(readOnly = true)
    Routed testHeaderParam(@McpParam(header = "Region") String region, McpContext context) {
        return new Routed(region, context.caller().id());
    }

    /**
     * Where a call ran, and for whom.
     *
     * @param region the region that was asked for
     * @param caller who asked
     */
    record Routed(String region, String caller) {}
}
