package dev.tenon.processor.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.processor.report.Site;
import dev.tenon.spi.json.JsonObject;

/** The page that a host shows for one tool's results. */
public record View(String uri, String tool, Content content) {
    /**
     * What a tool's annotation says of views.
     *
     * @param path empty if it has no view
     * @param viewOnly whether only views call it
     */
    public record Use(String path, boolean viewOnly, Site site) {}

    /**
     * A page with all its files in it.
     *
     * @param title empty if it has none
     * @param settings the resource's {@code _meta.ui}
     */
    public record Content(String html, String title, JsonObject settings) {}

    EmbeddedFile file() {
        return EmbeddedFile.of(
                uri,
                tool + "_view",
                content.title(),
                "text/html;profile=mcp-app",
                content.html().getBytes(UTF_8),
                true);
    }
}
