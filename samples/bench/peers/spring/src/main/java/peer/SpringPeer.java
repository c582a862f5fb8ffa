package peer;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** The benchmark's tools on Spring AI. */
@SpringBootApplication(proxyBeanMethods = false)
public class SpringPeer {
    public enum Sort {
        ASC,
        DESC
    }

    public record Query(
            String text,

            @Schema(minimum = "1", maximum = "100", requiredMode = Schema.RequiredMode.REQUIRED)
            int limit,

            List<String> tags,
            Sort sort) {}

    public record Item(String id, double score) {}

    public record Page(int total, List<Item> items) {}

    public record Order(long id, String customerName, int count, Instant placedAt, List<String> tags, Sort sort) {}

    public static void main(String[] args) {
        SpringApplication.run(SpringPeer.class, args);
    }

    @McpTool(description = "Returns the text.")
    public String echo(String text) {
        return text;
    }

    @McpTool(description = "Returns the orders.")
    public List<Order> orders(List<Order> orders) {
        return orders;
    }

    @McpTool(description = "Takes a moment.")
    public String slow() throws InterruptedException {
        Thread.sleep(100);
        return "rested";
    }

    @McpTool(description = "Adds two integers.")
    public int add(int a, int b) {
        return a + b;
    }

    @McpTool(description = "Returns a page of made-up items.", generateOutputSchema = true)
    public Page search(Query query) {
        List<Item> items = new ArrayList<>();
        for (int rank = 0; rank < query.limit(); rank++) {
            items.add(new Item("item-" + rank, 1.0 / (rank + 1)));
        }
        return new Page(items.size(), items);
    }
}
