package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.tests.Client.json;
import static dev.tenon.tests.Client.text;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Whatever a line holds, it gets its answer and the next request is served. */
class FramingTest extends SurvivingServerTest {
    private static final int LIMIT = 16 << 20;

    FramingTest() {
        super(Launch.showcase());
    }

    /** The id comes last, where the TypeScript SDK puts it. */
    private static String echo(String textJson) {
        return "{\"method\":\"tools/call\",\"params\":{\"id\":0,\"name\":\"echo\",\"arguments\":{\"text\":" + textJson
                + "}},\"jsonrpc\":\"2.0\",\"id\":\"e\"}";
    }

    private void assertRefused(int code, String message) throws IOException {
        JsonNode response = client.read();
        assertThat(response.path("id").asString()).isEqualTo("e");
        assertThat(response.at("/error/code").asInt()).isEqualTo(code);
        assertThat(response.at("/error/message").asString()).contains(message);
    }

    @Test
    void blankLinesCrlfAndBomAreSkipped() throws IOException {
        client.sendRaw("\n\r\n \t\n\uFEFF\r\n\uFEFF" + echo("\"é😀\"") + "\r\n\n");

        assertThat(text(client.read().path("result"))).isEqualTo("é😀");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            not json                                              | -32700 |
            {"jsonrpc":"2.0","id":1,"method":"ping"               | -32700 |
            {"jsonrpc":"2.0","id":1,"method":"ping"} x            | -32700 |
            42                                                    | -32600 |
            null                                                  | -32600 |
            {"jsonrpc":"2.0","id":null,"method":"ping"}           | -32600 |
            {"jsonrpc":"2.0","id":{},"method":"ping"}             | -32600 |
            {"jsonrpc":"2.0","id":1.5,"method":"ping"}            | -32600 | 1.5
            {"jsonrpc":"1.0","id":1,"method":"ping"}              | -32600 | 1
            {"jsonrpc":"2.0","id":1}                              | -32600 | 1
            {"jsonrpc":"2.0","id":1,"method":"ping","params":[1]} | -32602 | 1
            {"jsonrpc":"2.0","id":1,"method":"tools/call"}        | -32602 | 1
            {"jsonrpc":"2.0","id":1,"method":""}                  | -32601 | 1
            """)
    void malformedLineGetsItsError(String line, int code, String id) throws IOException {
        client.sendRaw(line + "\n");
        JsonNode response = client.read();

        assertThat(response.at("/error/code").asInt()).isEqualTo(code);
        assertThat(response.get("id")).isEqualTo(id == null ? null : json(id));
    }

    @Test
    void unknownFieldsNotificationsAndResponsesAreIgnored() throws IOException {
        client.send("{jsonrpc:'2.0',method:'notifications/unheard_of'}");
        client.send("{jsonrpc:'2.0',method:'notifications/cancelled',params:{requestId:'nobody'}}");
        client.send("{jsonrpc:'2.0',method:'notifications/cancelled'}");
        client.send("{jsonrpc:'2.0',id:1,result:{}}");
        client.send("{jsonrpc:'2.0',id:9007199254740993,x:1,method:'tools/call',"
                + "params:{name:'echo',y:2,_meta:{z:3},arguments:{text:'a'}}}");
        JsonNode response = client.read();

        assertThat(response.path("id").asLong()).isEqualTo(9007199254740993L);
        assertThat(text(response.path("result"))).isEqualTo("a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\u00E9", "\u00C0\u00AF", "\u00ED\u00A0\u0080"})
    void invalidUtf8IsRefusedAndNotGuessedAt(String bytes) throws IOException {
        client.child.write((echo('"' + bytes + '"') + "\n").getBytes(ISO_8859_1));

        assertRefused(-32700, "UTF-8");
    }

    @Test
    void messageOfExactlyTheLimitIsServed() throws IOException {
        int room = LIMIT - echo("\"\"").length();
        client.sendRaw(echo('"' + "x".repeat(room) + '"') + "\r\n");
        assertThat(text(client.read().path("result")).length()).isEqualTo(room);

        client.sendRaw(echo('"' + "x".repeat(room + 1) + '"') + "\n");
        assertRefused(-32600, "16 MiB");
    }

    @Test
    void oversizeMessageIsAnsweredWithItsId() throws IOException {
        client.sendRaw(echo('"' + "}\\\"\\\\".repeat(LIMIT / 2) + '"') + "\n");

        assertRefused(-32600, "16 MiB");
    }

    @ParameterizedTest
    @ValueSource(ints = {198, 1_000_000})
    void tooDeepMessageIsAnsweredWithItsId(int arrays) throws IOException {
        client.sendRaw(echo("[".repeat(arrays) + "]".repeat(arrays)) + "\n");

        assertRefused(-32600, "nesting depth (201) exceeds the maximum allowed (200)");
    }

    @Test
    void messageOfExactlyTheDepthLimitReachesTheTool() throws IOException {
        client.sendRaw(echo("[".repeat(197) + "]".repeat(197)) + "\n");

        assertThat(text(client.read().path("result"))).isEqualTo("text: must be a string, got an array");
    }

    @Test
    void halfASurrogatePairBecomesAReplacementCharacter() throws IOException {
        String many = "a" + "😀".repeat(10_000);
        JsonNode result = client.call("cut", "{text:'" + many + "😀',length:" + (many.length() + 1) + "}");
        assertThat(result.at("/structuredContent/result/0").asString()).isEqualTo(many + "\uFFFD!");
        assertThat(json(text(result))).isEqualTo(result.path("structuredContent"));

        client.sendRaw(echo("\"\\ude00a\\ud83d\"") + "\n");
        assertThat(text(client.read().path("result"))).isEqualTo("\uFFFDa\uFFFD");
    }
}
