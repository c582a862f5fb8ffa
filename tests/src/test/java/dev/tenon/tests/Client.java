package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A bare stdio client that shares no code with the runtime. Every line it reads must be strict UTF-8 and JSON. */
final class Client implements AutoCloseable {
    static final String HANDSHAKE = "2025-11-25";
    static final String MODERN = "2026-07-28";

    private static final JsonMapper STRICT = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final JsonMapper LOOSE = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
            .build();

    final Child child;

    /** The result of {@code initialize} or {@code server/discover}. */
    final JsonNode opening;

    private final String revision;
    private final String capabilities;
    private int lastId;

    Client(Child child, String revision) throws IOException {
        this(child, revision, "{}");
    }

    Client(Child child, String revision, String capabilities) throws IOException {
        this.capabilities = capabilities;
        this.child = child;
        this.revision = revision;
        if (revision.equals(MODERN)) {
            opening = result("server/discover", "{}");
        } else {
            opening = result(
                    "initialize",
                    "{protocolVersion:'" + revision + "',capabilities:" + capabilities
                            + ",clientInfo:{name:'test',version:'1'}}");
            send("{jsonrpc:'2.0',method:'notifications/initialized'}");
        }
    }

    /** Reads JSON in which names need no quotes and strings may have single ones. */
    static JsonNode json(String loose) {
        return LOOSE.readTree(loose);
    }

    static String text(JsonNode result) {
        return result.at("/content/0/text").asString();
    }

    void send(String loose) throws IOException {
        sendRaw(json(loose) + "\n");
    }

    void sendRaw(String text) throws IOException {
        child.write(text.getBytes(UTF_8));
    }

    JsonNode read() throws IOException {
        return STRICT.readTree(
                UTF_8.newDecoder().decode(ByteBuffer.wrap(child.readLine())).toString());
    }

    /** Sends a request, and returns its id. */
    int start(String method, String params) throws IOException {
        ObjectNode request = (ObjectNode) json("{jsonrpc:'2.0',id:" + ++lastId + ",params:" + params + "}");
        if (revision.equals(MODERN)) {
            request.withObject("/params/_meta")
                    .put("io.modelcontextprotocol/protocolVersion", MODERN)
                    .set("io.modelcontextprotocol/clientCapabilities", json(capabilities));
        }
        sendRaw(request.put("method", method) + "\n");
        return lastId;
    }

    int startWithProgress(String tool) throws IOException {
        return start("tools/call", "{name:'" + tool + "',_meta:{progressToken:'t" + (lastId + 1) + "'}}");
    }

    /** Starts one of the gate's tools, and waits until it is under way. */
    int startAndAwait(String tool) throws IOException {
        int id = startWithProgress(tool);
        assertThat(read().at("/params/progressToken").asString()).isEqualTo("t" + id);
        return id;
    }

    /** Answers a request from the server. */
    void answer(JsonNode request, String result) throws IOException {
        send("{jsonrpc:'2.0',id:" + request.required("id") + ",result:" + result + "}");
    }

    void cancel(int id) throws IOException {
        send("{jsonrpc:'2.0',method:'notifications/cancelled',params:{requestId:" + id + "}}");
    }

    /** Makes a request, whose response must be the very next message. */
    JsonNode request(String method, String params) throws IOException {
        int id = start(method, params);
        JsonNode response = read();
        assertWithMessage("%s", response).that(response.path("id").asInt(-1)).isEqualTo(id);
        return response;
    }

    JsonNode result(String method, String params) throws IOException {
        return request(method, params).required("result");
    }

    JsonNode error(String method, String params) throws IOException {
        return request(method, params).required("error");
    }

    JsonNode call(String tool, String arguments) throws IOException {
        return result("tools/call", "{name:'" + tool + "',arguments:" + arguments + "}");
    }

    /** Checks that the server still answers, and has sent nothing else. */
    void assertServing() throws IOException {
        assertThat(text(call("echo", "{text:'alive'}"))).isEqualTo("alive");
    }

    @Override
    public void close() {
        child.close();
    }
}
