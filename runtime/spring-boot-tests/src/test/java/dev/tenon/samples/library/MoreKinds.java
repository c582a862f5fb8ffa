package dev.tenon.samples.library;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.ai.mcp.annotation.McpPrompt;
import org.springframework.ai.mcp.annotation.McpResource;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpToolParam;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.annotation.ToolParam;
import org.springframework.stereotype.Component;

/** Goes into each copy of the sample, for the kinds of method that the sample does not have. */
@Component
class MoreKinds {
    enum Format {
        HARD_COVER,
        E_BOOK
    }

    record Line(
            String bookTitle,
            @ToolParam(required = false) Format bookFormat,
            @JsonProperty("n") Integer howMany) {}

    record Total(
            int lineCount,
            BigDecimal priceEUR,
            List<Line> allLines,
            @JsonIgnore String costPrice) {}

    public static class Address {
        private String postCode = "";

        public String getPostCode() {
            return postCode;
        }

        public void setPostCode(String postCode) {
            this.postCode = postCode;
        }

        public boolean isInTown() {
            return postCode.startsWith("1");
        }
    }

    @Tool(name = "price_order", description = "Prices an order.")
    public Total priceOrder(List<Line> orderLines, @ToolParam(required = false) BigDecimal unitPrice) {
        BigDecimal price =
                requireNonNullElse(unitPrice, BigDecimal.TEN).multiply(BigDecimal.valueOf(orderLines.size()));
        return new Total(orderLines.size(), price, orderLines, "secret");
    }

    @Tool(description = "Checks an address.")
    public Address checkAddress(Address homeAddress) {
        return homeAddress;
    }

    @Tool(description = "Counts words.")
    public static Map<String, Integer> wordLengths(String[] someWords) {
        return Stream.of(someWords).collect(Collectors.toMap(word -> word, String::length));
    }

    @McpTool(description = "Adds.")
    public int addUp(int firstNumber, @McpToolParam(required = false) Integer secondNumber) {
        return firstNumber + requireNonNullElse(secondNumber, 0);
    }

    @McpTool(description = "Describes a line.", generateOutputSchema = true)
    public Line oneLine() {
        return new Line("Emma", Format.E_BOOK, 2);
    }

    @McpTool(description = "Gives anything.")
    public Object anyValue() {
        return List.of(oneLine());
    }

    @McpTool(description = "Does nothing.")
    public void ringBell() {}

    @McpTool(description = "Gives blocks.")
    public CallToolResult twoBlocks() {
        return CallToolResult.builder()
                .addTextContent("one")
                .addTextContent("two")
                .build();
    }

    @McpPrompt(description = "Greets.")
    public String sayHello(String toWhom) {
        return "Hello " + toWhom;
    }

    @McpResource(uri = "shelf://{shelfId}", description = "A shelf.")
    public List<String> shelf(String shelfId) {
        return List.of("top of " + shelfId, "bottom of " + shelfId);
    }
}
