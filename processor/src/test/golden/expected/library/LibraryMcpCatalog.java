package library;

import javax.annotation.processing.Generated;

/**
 * What {@link LibraryMcp} offers, as JSON.
 */
@Generated("dev.tenon.processor.McpProcessor")
final class LibraryMcpCatalog {
    private LibraryMcpCatalog() {
    }

    static String index() {
        return "{\"name\":\"library\",\"version\":\"1.2.0\",\"instructions\":\"Finds and lends books. Start with search.\""
                + ",\"tools\":[{\"definition\":{\"name\":\"lend\",\"description\":\"Lends a book.\",\"inputSchema\":0"
                + ",\"outputSchema\":1,\"annotations\":{\"destructiveHint\":false}},\"handlers\":1,\"arguments\":[\"isbn\""
                + ",\"request\",\"delivery\"]},{\"definition\":{\"name\":\"list_shelves\",\"description\":\"Lists the shelves.\""
                + ",\"inputSchema\":2,\"outputSchema\":3,\"annotations\":{\"readOnlyHint\":true,\"destructiveHint\":false}}"
                + ",\"handlers\":0},{\"definition\":{\"name\":\"search\",\"description\":\"Searches the catalogue.\""
                + ",\"inputSchema\":4,\"outputSchema\":5,\"annotations\":{\"readOnlyHint\":true,\"destructiveHint\":false}}"
                + ",\"handlers\":0,\"arguments\":[\"query\",\"limit\"]}],\"prompts\":[{\"definition\":{\"name\":\"recommend\""
                + ",\"description\":\"Asks for something to read.\",\"arguments\":[{\"name\":\"mood\",\"required\":true}]}"
                + ",\"handlers\":0},{\"definition\":{\"name\":\"review\",\"description\":\"Review a book\""
                + ",\"arguments\":[{\"name\":\"title\",\"required\":true},{\"name\":\"tone\",\"required\":false}]},\"template\":[\"#"
                + " Review a book\\n\\nFind \\\"\",{\"argument\":\"title\"},\"\\\" with search and write a \",{\"argument\":\"tone\""
                + ",\"default\":\"kind\"},\" review.\"]}],\"resources\":[]"
                + ",\"resourceTemplates\":[{\"definition\":{\"uriTemplate\":\"books://{isbn}\",\"name\":\"book\",\"description\":\"One"
                + " book.\",\"mimeType\":\"application/json\"},\"handlers\":0}],\"folders\":[\"prompts\"]}";
    }

    static String schemas() {
        return "{\"type\":\"object\",\"properties\":{\"isbn\":{\"type\":\"string\"},\"request\":{\"type\":\"object\""
                + ",\"properties\":{\"term\":{\"type\":\"string\",\"description\":\"How long to keep the book. (an ISO 8601"
                + " duration such as PT1H30M)\"}},\"additionalProperties\":false},\"delivery\":{\"type\":\"object\""
                + ",\"anyOf\":[{\"type\":\"object\",\"properties\":{\"type\":{\"type\":\"string\",\"enum\":[\"by_post\"]}"
                + ",\"address\":{\"type\":\"string\"}},\"required\":[\"type\",\"address\"],\"additionalProperties\":false}"
                + ",{\"type\":\"object\",\"properties\":{\"type\":{\"type\":\"string\",\"enum\":[\"pick_up\"]}},\"required\":[\"type\"]"
                + ",\"additionalProperties\":false,\"description\":\"Collected at the desk.\"}]}},\"required\":[\"isbn\""
                + ",\"request\",\"delivery\"],\"additionalProperties\":false}\n"
                + "{\"type\":\"object\",\"properties\":{\"result\":{\"type\":\"object\",\"anyOf\":[{\"type\":\"object\""
                + ",\"properties\":{\"type\":{\"type\":\"string\",\"enum\":[\"by_post\"]},\"address\":{\"type\":\"string\"}}"
                + ",\"required\":[\"type\"]},{\"type\":\"object\",\"properties\":{\"type\":{\"type\":\"string\",\"enum\":[\"pick_up\"]}}"
                + ",\"required\":[\"type\"],\"description\":\"Collected at the desk.\"}]}},\"required\":[\"result\"]}\n"
                + "{\"type\":\"object\",\"properties\":{},\"additionalProperties\":false}\n"
                + "{\"type\":\"object\",\"properties\":{\"result\":{\"type\":\"array\",\"items\":{\"type\":\"object\""
                + ",\"$ref\":\"#/$defs/Shelf\"}}},\"required\":[\"result\"],\"$defs\":{\"Shelf\":{\"type\":\"object\""
                + ",\"properties\":{\"name\":{\"type\":\"string\"},\"shelves\":{\"type\":\"array\",\"items\":{\"type\":\"object\""
                + ",\"$ref\":\"#/$defs/Shelf\"}}},\"required\":[\"name\",\"shelves\"]}}}\n"
                + "{\"type\":\"object\",\"properties\":{\"query\":{\"type\":\"object\",\"properties\":{\"text\":{\"type\":\"string\""
                + ",\"minLength\":1,\"maxLength\":200,\"description\":\"words in the title (1 to 200 characters)\"}"
                + ",\"tags\":{\"type\":\"array\",\"items\":{\"type\":\"string\",\"maxLength\":20,\"description\":\"at most 20"
                + " characters\"},\"description\":\"all of these must apply\"},\"order\":{\"type\":\"string\",\"enum\":[\"best-match\""
                + ",\"NEWEST\"],\"description\":\"default \\\"best-match\\\"\",\"default\":\"best-match\"}},\"required\":[\"text\"]"
                + ",\"additionalProperties\":false,\"description\":\"What to look for.\"},\"limit\":{\"type\":\"integer\""
                + ",\"minimum\":1,\"maximum\":50,\"description\":\"how many books to return (1 to 50; default 10)\""
                + ",\"default\":10}},\"required\":[\"query\"],\"additionalProperties\":false}\n"
                + "{\"type\":\"object\",\"properties\":{\"items\":{\"type\":\"array\",\"items\":{\"type\":\"object\""
                + ",\"properties\":{\"id\":{\"type\":\"string\"},\"title\":{\"type\":\"string\"},\"published_on\":{\"type\":\"string\""
                + ",\"description\":\"a date such as 2026-01-31\"}},\"required\":[\"id\",\"title\"]}}"
                + ",\"next_cursor\":{\"type\":\"string\"}},\"required\":[\"items\"]}";
    }
}
