package peer;

import dev.tenon.McpServer;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** The Spring AI application, moved to Tenon's starter. */
@SpringBootApplication(proxyBeanMethods = false)
@McpServer(name = "bench")
public class StarterPeer {
    public enum Sort {
        ASC,
        DESC
    }

    public record Query(String text, @Min(1) @Max(100) int limit, List<String> tags, Sort sort) {}

    public record Item(String id, double score) {}

    public record Page(int total, List<Item> items) {}

    public record Order(long id, String customerName, int count, Instant placedAt, List<String> tags, Sort sort) {}

    public static void main(String[] args) {
        SpringApplication.run(StarterPeer.class, args);
    }

    @McpTool(description = "Returns the text.")
    public String echo(String text) {
        return text;
    }

    @McpTool(description = "Returns the orders.")
    public List<Order> orders(List<Order> orders) {
        return orders;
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
