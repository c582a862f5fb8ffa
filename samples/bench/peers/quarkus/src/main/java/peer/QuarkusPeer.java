package peer;

import io.quarkiverse.mcp.server.Tool;
import io.quarkiverse.mcp.server.ToolCallException;
import java.util.ArrayList;
import java.util.List;

/** The benchmark's tools on Quarkus. */
public class QuarkusPeer {
    public enum Sort {
        ASC,
        DESC
    }

    public record Query(String text, int limit, List<String> tags, Sort sort) {}

    public record Item(String id, double score) {}

    public record Page(int total, List<Item> items) {}

    @Tool(description = "Returns the text.")
    public String echo(String text) {
        return text;
    }

    @Tool(description = "Takes a moment.")
    public String slow() throws InterruptedException {
        Thread.sleep(100);
        return "rested";
    }

    @Tool(description = "Adds two integers.")
    public Integer add(int a, int b) {
        return a + b;
    }

    @Tool(description = "Returns a page of made-up items.", structuredContent = true)
    public Page search(Query query) {
        // By hand, which spares this server the start of Hibernate Validator.
        if (query.limit() < 1 || query.limit() > 100) {
            throw new ToolCallException("limit must be from 1 to 100");
        }
        List<Item> items = new ArrayList<>();
        for (int rank = 0; rank < query.limit(); rank++) {
            items.add(new Item("item-" + rank, 1.0 / (rank + 1)));
        }
        return new Page(items.size(), items);
    }
}
