package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.tests.Client.json;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A bare streamable HTTP client that can answer every kind of question. It shares no code with the runtime. */
final class Web {
    static final String CAPABILITIES = "{elicitation:{},sampling:{},roots:{}}";

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final URI url;
    private final String revision;
    private final List<String> headers;
    String capabilities = CAPABILITIES;
    String sessionId;

    /** A response, read as it arrives. Closing it hangs up. */
    static final class Reply implements AutoCloseable {
        private final HttpResponse<InputStream> response;
        private final BufferedReader lines;

        private Reply(HttpResponse<InputStream> response) {
            this.response = response;
            this.lines = new BufferedReader(new InputStreamReader(response.body(), UTF_8));
        }

        int status() {
            return response.statusCode();
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        String text() {
            return lines.lines().collect(Collectors.joining("\n"));
        }

        /** The data of the next event, or null at the end of the stream. */
        String event() throws IOException {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith("data: ")) {
                    return line.substring("data: ".length());
                }
            }
            return null;
        }

        JsonNode next() throws IOException {
            return json(header("Content-Type").startsWith("text/event-stream") ? event() : text());
        }

        /** Skips notifications. */
        JsonNode nextWithId() throws IOException {
            JsonNode message = next();
            return message.has("method") && !message.has("id") ? nextWithId() : message;
        }

        String resultText() throws IOException {
            return Client.text(nextWithId().required("result"));
        }

        @Override
        public void close() throws IOException {
            response.body().close();
        }
    }

    Web(URI base, String revision, String... headers) {
        this.url = base.resolve("/mcp");
        this.revision = revision;
        this.headers = List.of(headers);
    }

    static HttpRequest.Builder request(URI url, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(url).timeout(Duration.ofSeconds(45));
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        return request;
    }

    static HttpRequest.Builder posting(URI url, String body, String... headers) {
        return request(url, headers)
                .setHeader("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body));
    }

    static Reply send(HttpRequest request) throws Exception {
        return new Reply(HTTP.send(request, HttpResponse.BodyHandlers.ofInputStream()));
    }

    Web handshake() throws Exception {
        if (!revision.equals(Client.MODERN)) {
            Reply reply = start("initialize", "{protocolVersion:'" + revision + "',capabilities:" + capabilities + "}");
            assertThat(reply.next().at("/result/protocolVersion").asString()).isEqualTo(revision);
            sessionId = reply.header("Mcp-Session-Id");
        }
        return this;
    }

    /** Every request has the id 1, as those of different clients often do. */
    String body(String method, String params) {
        ObjectNode request = (ObjectNode) json("{jsonrpc:'2.0',id:1,method:'" + method + "',params:" + params + "}");
        if (revision.equals(Client.MODERN)) {
            request.withObject("/params/_meta")
                    .put("io.modelcontextprotocol/protocolVersion", revision)
                    .set("io.modelcontextprotocol/clientCapabilities", json(capabilities));
        }
        return request.toString();
    }

    HttpRequest.Builder prepare(String method, String params) {
        HttpRequest.Builder request = message(body(method, params));
        if (revision.equals(Client.MODERN)) {
            JsonNode named = json(params);
            request.header("Mcp-Method", method)
                    .header(
                            "Mcp-Name",
                            named.path("name")
                                    .asString(named.path("uri")
                                            .asString(named.path("taskId").asString(""))));
        }
        return request;
    }

    private HttpRequest.Builder message(String body) {
        HttpRequest.Builder request = posting(url, body, headers.toArray(String[]::new))
                .header("Accept", "application/json, text/event-stream")
                .header("MCP-Protocol-Version", revision);
        return sessionId == null ? request : request.header("Mcp-Session-Id", sessionId);
    }

    /** Returns the request as HTTP/1.1, for a bare socket. */
    String rawText(String method, String params) {
        String body = body(method, params);
        StringBuilder text =
                new StringBuilder("POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + body.length());
        prepare(method, params)
                .build()
                .headers()
                .map()
                .forEach((name, values) -> text.append("\r\n" + name + ": " + values.get(0)));
        return text + "\r\n\r\n" + body;
    }

    Reply start(String method, String params) throws Exception {
        return send(prepare(method, params).build());
    }

    Reply call(String tool, String arguments) throws Exception {
        return start("tools/call", "{name:'" + tool + "',arguments:" + arguments + "}");
    }

    /** Starts one of the gate's tools, and waits until it is under way. */
    Reply startAndAwait(String tool) throws Exception {
        Reply reply = start("tools/call", "{name:'" + tool + "',_meta:{progressToken:1}}");
        assertThat(reply.next().path("method").asString()).isEqualTo("notifications/progress");
        return reply;
    }

    /** Sends a notification or a response. */
    void tell(String members) throws Exception {
        Reply reply =
                send(message(json("{jsonrpc:'2.0'," + members + "}").toString()).build());
        assertThat(reply.text()).isEmpty();
        assertThat(reply.status()).isEqualTo(202);
    }

    /** Opens the stream of changes to the tool list and to these URIs, as the revision does it. */
    Reply listen(String... uris) throws Exception {
        if (revision.equals(Client.MODERN)) {
            Reply stream = start(
                    "subscriptions/listen",
                    "{notifications:{toolsListChanged:true,resourceSubscriptions:"
                            + Stream.of(uris).map(uri -> "'" + uri + "'").toList() + "}}");
            assertThat(stream.next().path("method").asString()).isEqualTo("notifications/subscriptions/acknowledged");
            return stream;
        }
        for (String uri : uris) {
            assertThat(start("resources/subscribe", "{uri:'" + uri + "'}")
                            .next()
                            .required("result"))
                    .isEmpty();
        }
        return send(request(url, headers.toArray(String[]::new))
                .header("Mcp-Session-Id", sessionId)
                .build());
    }
}
