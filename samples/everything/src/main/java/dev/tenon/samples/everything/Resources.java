package dev.tenon.samples.everything;

import dev.tenon.McpContext;
import dev.tenon.McpParam;
import dev.tenon.McpResource;
import dev.tenon.McpTool;
import java.util.concurrent.atomic.AtomicInteger;

/** Resources: fixed, binary, by template, and changing. */
final class Resources {
    private static final String WATCHED = "test://watched-resource";

    private final AtomicInteger version = new AtomicInteger();

    record Data(String id, @McpParam(name = "templateTest") boolean templateTest, String data) {}

    /** Text that anyone may cache for an hour. */
    @McpResource(value = "test://static-text", mimeType = "text/plain", cacheSeconds = 3600, cacheShared = true)
    String staticText() {
        return "This is the content of the static text resource.";
    }

    /** An image. */
    @McpResource(value = "test://static-binary", mimeType = "image/png")
    byte[] staticBinary() {
        return Media.png();
    }

    /**
     * A record, as JSON.
     *
     * @param id any id
     */
    @McpResource("test://template/{id}/data")
    Data data(String id) {
        return new Data(id, true, "Data for ID: " + id);
    }

    /** Text that a client can subscribe to. */
    @McpResource(WATCHED)
    String watched() {
        return "Version " + version.get();
    }

    /** Changes the watched resource, and tells its subscribers. */
    @McpTool
    void touchWatchedResource(McpContext context) {
        version.incrementAndGet();
        context.changes().resourceUpdated(WATCHED);
    }
}
