package dev.tenon.samples.proxy;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tenon.samples.proxy.fake.FrontDoor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.node.StringNode;

@Tag("slow")
class RelayIT extends Deployment {
    @ParameterizedTest
    @EnumSource
    void callsRunConcurrentlyStreamProgressAndCanBeCancelled(Client.Era era) throws Exception {
        try (Client client = connect()) {
            client.begin(era);
            for (int id = 1; id <= 8; id++) {
                client.start(id, "hold");
                assertThat(client.next().params().path("progressToken").asInt()).isEqualTo(id);
            }
            assertThat(Client.text(client.call(9, "write"))).isEqualTo("1");

            client.cancel(3);
            app.cancelled.acquire();
            app.released.release(8);

            List<Integer> answered = new ArrayList<>();
            for (int i = 0; i < 7; i++) {
                Received response = client.next();
                assertThat(Client.text(response)).isEqualTo("released");
                answered.add(response.id().asInt());
            }
            assertThat(answered).containsExactly(1, 2, 4, 5, 6, 7, 8);
            assertThat(sent("notifications/cancelled")).hasSize(era == Client.Era.HANDSHAKE ? 1 : 0);
        }
        assertThat(cli.calls()).containsExactly("auth token --host " + Client.WORKSPACE + " --profile=team");
    }

    @Test
    void numbersAndUnknownFieldsPassUntouched() throws Exception {
        String odd = "\"x-new\":[1.10,1e400,-0.0,123456789012345678901234567890,\"\\u00e9 世界\"]";
        String request = "{\"jsonrpc\":\"2.0\",\"id\":9007199254740993,\"method\":\"x/y\", " + odd + "}";
        String start = "{\"jsonrpc\":\"2.0\",\"id\":9007199254740993,";
        String end = "\"result\":{" + odd + "}}";
        try (Client client = connect()) {
            door.intercept(any -> FrontDoor.response(200, JSON, start + "\n" + end + "\r\n"));
            client.send(request);
            assertThat(client.next().text()).isEqualTo(start + " " + end);
            assertThat(door.requests().get(0).body()).isEqualTo(request);

            String events =
                    ": hello\r\n\r\nid: 1\rdata:\r\revent: message\ndata:" + start + "\r\ndata: " + end + "\n\n";
            door.intercept(any -> FrontDoor.response(200, "Text/Event-Stream; charset=utf-8", events + events));
            client.send(request);
            assertThat(client.next().text()).isEqualTo(start + " " + end);

            String large = "{\"id\":1,\"result\":{\"text\":\"" + "x".repeat(25_000_000) + "\"}}";
            door.intercept(any -> FrontDoor.response(200, SSE, "data: " + large + "\n\n"));
            client.start(1, "large");
            assertThat(client.next().text().length()).isEqualTo(large.length());
        }
    }

    @Test
    void headersMirrorTheBody() throws Exception {
        try (Client client = connect()) {
            // Nothing was listed, so the proxy learns of the header from the app's refusal.
            Map<String, String> encodings = Map.of(
                    "us-west1", "us-west1",
                    "Hello, 世界", "=?base64?SGVsbG8sIOS4lueVjA==?=",
                    " padded ", "=?base64?IHBhZGRlZCA=?=",
                    "line1\nline2", "=?base64?bGluZTEKbGluZTI=?=",
                    "=?base64?literal?=", "=?base64?PT9iYXNlNjQ/bGl0ZXJhbD89?=");
            for (String value : encodings.keySet()) {
                client.request(
                        1, "tools/call", "'name':'route','arguments':{'region':" + StringNode.valueOf(value) + "}");
                assertThat(Client.text(client.answer(1))).isEqualTo(value);
                assertThat(lastHeaders())
                        .containsAtLeast(
                                "MCP-Protocol-Version", "2026-07-28",
                                "Mcp-Method", "tools/call",
                                "Mcp-Name", "route",
                                "Mcp-Param-Region", encodings.get(value));
            }
            assertThat(sent("tools/list")).hasSize(1);

            String nested = "{\"name\":\"t\",\"n\":1.10,\"inputSchema\":{\"properties\":{\"a/b\":{\"properties\":{"
                    + "\"n\":{\"type\":\"integer\",\"x-mcp-header\":\"N\"},\"x-mcp-header\":{\"type\":\"string\"},"
                    + "\"on\":{\"type\":\"boolean\",\"x-mcp-header\":\"On\"},"
                    + "\"none\":{\"type\":\"string\",\"x-mcp-header\":\"None\"}}}}}}";
            String invalid = Stream.of(
                            "'a':{'type':'string','x-mcp-header':'a b'}",
                            "'a':{'type':'number','x-mcp-header':'A'}",
                            "'a':{'items':{'type':'string','x-mcp-header':'A'}}",
                            "'a':{'type':'string','x-mcp-header':'A'},'b':{'type':'string','x-mcp-header':'a'}")
                    .map(each -> "{'name':'bad','inputSchema':{'properties':{" + each + "}}},")
                    .collect(Collectors.joining())
                    .replace('\'', '"');
            String listing = "{\"id\":2,\"result\":{\"tools\":[%s],\"z\":1e0}}";
            door.intercept(any -> FrontDoor.response(200, JSON, listing.formatted(invalid + nested)));
            client.request(2, "tools/list", "");
            assertThat(client.next().text()).isEqualTo(listing.formatted(nested));
            client.request(2, "tools/call", "'name':'t','arguments':{'a/b':{'n':42.0,'on':true,'none':null}}");
            client.answer(2);
            assertThat(lastHeaders()).containsAtLeast("Mcp-Param-N", "42", "Mcp-Param-On", "true");
            assertThat(lastHeaders()).doesNotContainKey("Mcp-Param-None");
        }
    }

    @Test
    void badLinesBatchesAndTheEndOfInput() throws Exception {
        try (Client client = connect()) {
            client.send("\uFEFF" + Client.INITIALIZE + "\r\n \r");
            client.send(Client.INITIALIZED);
            client.answer(0);
            for (String line : List.of("{'id':", "{} {}", "{'id':1,'method':'caf\u00e9'}")) {
                client.sendBytes((line.replace('\'', '"') + "\n").getBytes(ISO_8859_1));
                assertThat(client.next().errorCode()).isEqualTo(-32700);
            }
            for (String line : List.of("[]", "7", "{'id':null,'method':'ping'}", "{'id':4}")) {
                client.send(line);
                assertThat(client.next().errorCode()).isEqualTo(-32600);
            }

            client.send("{'jsonrpc':'2.0','method':'ping','params':{'a':'" + "x".repeat(17 << 20) + "'},'id':3}");
            assertThat(Client.error(client.answer(3))).contains("too large");

            client.send("[{'jsonrpc':'2.0','id':'a','method':'ping'}, 'text', 12,"
                    + "{'jsonrpc':'2.0','method':'notifications/x'},{'jsonrpc':'2.0','id':'b','method':'nope'}]");
            assertThat(client.next()
                            .tree()
                            .valueStream()
                            .map(part -> part.path("id") + " " + part.at("/error/code"))
                            .toList())
                    .containsExactly("\"a\" ", "null -32600", "null -32600", "\"b\" -32601");

            client.start(5, "write");
            assertThat(client.finish()).isEqualTo(0);
            assertThat(Client.text(client.answer(5))).isEqualTo("1");
        }
        assertThat(door.requests().get(door.requests().size() - 1).method()).isEqualTo("DELETE");
        assertThat(lastHeaders()).containsKey("Mcp-Session-Id");
        assertThat(lastHeaders()).containsEntry("MCP-Protocol-Version", "2025-11-25");
    }

    private Map<String, String> lastHeaders() {
        List<FrontDoor.Request> requests = door.requests();
        return requests.get(requests.size() - 1).headers();
    }
}
