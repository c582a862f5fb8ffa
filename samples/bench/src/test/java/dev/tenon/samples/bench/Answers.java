package dev.tenon.samples.bench;

import java.io.IOException;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Holds every server to the same answers, so that none is quick by doing less. */
final class Answers {
    private static final JsonMapper JSON = JsonMapper.shared();

    interface Server {
        String attempt(Work work) throws IOException;
    }

    private Answers() {}

    static void requireRight(Contender contender) throws IOException {
        try (Child server = new Child(contender.command())) {
            StdioClient client = new StdioClient(server, contender.revision());
            List<String> names = JSON.readTree(client.tools())
                    .at("/result/tools")
                    .valueStream()
                    .map(tool -> tool.path("name").asString())
                    .toList();
            require(names.containsAll(List.of("add", "echo", "search")), contender.name(), names);
            requireRight(contender.name(), client::attempt);
        }
    }

    static void requireRight(String name, Server server) throws IOException {
        JsonNode echo = JSON.readTree(server.attempt(Work.ECHO));
        require(text(echo).equals("hello"), name, echo);
        JsonNode sum = JSON.readTree(server.attempt(new Work("add", "{\"a\":40,\"b\":2}", "42")));
        require(text(sum).equals("42"), name, sum);
        JsonNode found = JSON.readTree(server.attempt(Work.SEARCH));
        require(isPage(found.at("/result/structuredContent")) && isPage(JSON.readTree(text(found))), name, found);
        JsonNode refused = JSON.readTree(server.attempt(Work.search(101)));
        require(refused.has("error") || refused.at("/result/isError").asBoolean(false), name, refused);
    }

    private static boolean isPage(JsonNode actual) {
        ObjectNode page = JSON.createObjectNode().put("total", 50);
        ArrayNode items = page.putArray("items");
        for (int rank = 0; rank < 50; rank++) {
            items.addObject().put("id", "item-" + rank).put("score", 1.0 / (rank + 1));
        }
        // JavaScript writes 1.0 as 1.
        return page.equals(
                (a, b) -> a.equals(b) || (a.isNumber() && b.isNumber() && a.doubleValue() == b.doubleValue()) ? 0 : 1,
                actual);
    }

    private static String text(JsonNode reply) {
        return reply.at("/result/content/0/text").asString("");
    }

    private static void require(boolean right, String name, Object answer) {
        if (!right) {
            throw new IllegalStateException(name + " gave a wrong answer: " + answer);
        }
    }
}
