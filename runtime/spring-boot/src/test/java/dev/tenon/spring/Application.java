package dev.tenon.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** A running Spring Boot application, and a bare client of it. */
record Application(ConfigurableApplicationContext context) implements AutoCloseable {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    static Application start(List<Class<?>> sources, String... properties) {
        return new Application(builder(sources, properties).run());
    }

    static SpringApplicationBuilder builder(List<Class<?>> sources, String... properties) {
        return new SpringApplicationBuilder(sources.toArray(Class<?>[]::new))
                .properties(
                        "server.address=127.0.0.1",
                        "server.port=0",
                        "spring.main.banner-mode=off",
                        "logging.level.root=warn")
                .properties(properties);
    }

    static String basic(String user) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":pw").getBytes(UTF_8));
    }

    int port() {
        return context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
    }

    HttpRequest.Builder request(String path, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port() + path))
                .timeout(Duration.ofMinutes(1))
                .header("Content-Type", "application/json");
        return headers.length == 0 ? request : request.headers(headers);
    }

    static HttpRequest.BodyPublisher message(String method, String params) {
        return HttpRequest.BodyPublishers.ofString(json(method, params));
    }

    static String json(String method, String params) {
        return ("{'jsonrpc':'2.0','id':1,'method':'" + method + "','params':" + params + "}").replace('\'', '"');
    }

    static HttpResponse<String> send(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    /** Returns once the response has begun. */
    static HttpResponse<Stream<String>> open(HttpRequest.Builder request) {
        return HTTP.sendAsync(
                        request.header("Accept", "application/json, text/event-stream")
                                .build(),
                        HttpResponse.BodyHandlers.ofLines())
                .join();
    }

    HttpResponse<String> post(String method, String params, String... headers) {
        return send(request("/mcp", headers).POST(message(method, params)));
    }

    /** The result's text, after {@code error: } for a failure, or else the HTTP status. */
    String call(String tool, String arguments, String... headers) {
        HttpResponse<String> response =
                post("tools/call", "{'name':'" + tool + "','arguments':" + arguments + "}", headers);
        if (response.statusCode() != 200) {
            return "HTTP " + response.statusCode();
        }
        JsonObject result = JsonObject.from(Json.parse(response.body())).object("result");
        return (result.isTrue("isError") ? "error: " : "")
                + result.objects("content").get(0).text("text");
    }

    /** The result of a request at 2026-07-28, from a client that has opted in to tasks. */
    JsonObject withTasks(String method, String name, String members, String authorization) {
        String meta = "'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28',"
                + "'io.modelcontextprotocol/clientCapabilities':{'extensions':{'io.modelcontextprotocol/tasks':{}}}}";
        HttpResponse<String> response = post(
                method,
                "{" + members + "," + meta + "}",
                "Authorization",
                authorization,
                "MCP-Protocol-Version",
                "2026-07-28",
                "Mcp-Method",
                method,
                "Mcp-Name",
                name);
        return JsonObject.from(Json.parse(response.body())).object("result");
    }

    /** Begins a session with a client that can be asked. */
    String session(String authorization) {
        return post(
                        "initialize",
                        "{'protocolVersion':'2025-11-25','capabilities':{'elicitation':{}}}",
                        "Authorization",
                        authorization)
                .headers()
                .firstValue("Mcp-Session-Id")
                .orElseThrow();
    }

    @Override
    public void close() {
        context.close();
    }
}
