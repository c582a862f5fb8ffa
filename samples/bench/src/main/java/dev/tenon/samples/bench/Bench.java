package dev.tenon.samples.bench;

import dev.tenon.McpServer;
import dev.tenon.McpTool;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.ArrayList;
import java.util.List;

/** Three tools that do next to nothing, so that a call costs what the server adds. */
@McpServer(name = "bench")
public final class Bench {
    public enum Sort {
        ASC,
        DESC
    }

    public record Query(String text, @Min(1) @Max(100) int limit, List<String> tags, Sort sort) {}

    public record Item(String id, double score) {}

    public record Page(int total, List<Item> items) {}

    /** Returns the text. */
    @McpTool
    public String echo(String text) {
        return text;
    }

    /** Adds two integers. */
    @McpTool
    public int add(int a, int b) {
        return a + b;
    }

    /** Returns a page of made-up items. */
    @McpTool
    public Page search(Query query) {
        List<Item> items = new ArrayList<>();
        for (int rank = 0; rank < query.limit(); rank++) {
            items.add(new Item("item-" + rank, 1.0 / (rank + 1)));
        }
        return new Page(items.size(), items);
    }
}
