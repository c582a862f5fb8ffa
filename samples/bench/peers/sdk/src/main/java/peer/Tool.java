package peer;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The benchmark's tools, for both of the SDK's servers. The SDK validates the arguments against the schema. */
enum Tool {
    ECHO("echo", "Returns the text.", """
            {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}"""),
    SLOW("slow", "Takes a moment.", """
            {"type": "object"}"""),
    ADD("add", "Adds two integers.", """
            {"type": "object", "properties": {"a": {"type": "integer"}, "b": {"type": "integer"}},
             "required": ["a", "b"]}"""),
    SEARCH("search", "Returns a page of made-up items.", """
            {"type": "object", "required": ["query"], "properties": {"query": {
              "type": "object", "required": ["text", "limit", "tags", "sort"], "properties": {
                "text": {"type": "string"},
                "limit": {"type": "integer", "minimum": 1, "maximum": 100},
                "tags": {"type": "array", "items": {"type": "string"}},
                "sort": {"type": "string", "enum": ["ASC", "DESC"]}}}}}""");

    static final String PAGE_SCHEMA = """
            {"type": "object", "required": ["total", "items"], "properties": {
              "total": {"type": "integer"},
              "items": {"type": "array", "items": {"type": "object", "required": ["id", "score"], "properties": {
                "id": {"type": "string"}, "score": {"type": "number"}}}}}}""";

    record Item(String id, double score) {}

    record Page(int total, List<Item> items) {}

    final String wireName;
    final String description;
    final String inputSchema;

    Tool(String wireName, String description, String inputSchema) {
        this.wireName = wireName;
        this.description = description;
        this.inputSchema = inputSchema;
    }

    /** Returns a text or a page. */
    Object call(Map<String, Object> arguments) {
        return switch (this) {
            case ECHO -> arguments.get("text");
            case SLOW -> rest();
            case ADD -> Integer.toString((Integer) arguments.get("a") + (Integer) arguments.get("b"));
            case SEARCH -> search((Integer) ((Map<?, ?>) arguments.get("query")).get("limit"));
        };
    }

    private static String rest() {
        try {
            Thread.sleep(100);
            return "rested";
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Page search(int limit) {
        List<Item> items = new ArrayList<>();
        for (int rank = 0; rank < limit; rank++) {
            items.add(new Item("item-" + rank, 1.0 / (rank + 1)));
        }
        return new Page(items.size(), items);
    }
}
