package dev.tenon.testing;

import static java.util.Objects.requireNonNull;

import dev.tenon.Caller;
import dev.tenon.Server;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ClientProfile;
import dev.tenon.spi.protocol.Sender;
import dev.tenon.spi.protocol.TaskFeature;
import dev.tenon.spi.server.ServerOwner;
import dev.tenon.spi.server.ServerRuntime;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/**
 * Calls a server in this process through the bytes, checks and revision handling that a real host meets. A mistake
 * fails the test with an {@link AssertionError} that says what came back.
 *
 * <pre>{@code
 * try (TestClient client = TestClient.connect(AppMcp.builder().build())) {
 *     assertEquals("Hello, Ada!", client.call("greet", Map.of("name", "Ada")).text());
 * }
 * }</pre>
 *
 * <p>Arguments may be maps, lists, scalars, records and beans, which are sent as the server would write them. A client makes one
 * request at a time.
 */
public final class TestClient implements AutoCloseable {
    private final Server server;
    private final ScriptedAnswers script = new ScriptedAnswers();
    private final InProcessTransport transport;
    private final ClientSession session;

    private TestClient(Server server, Builder settings) {
        this.server = server;
        Sender sender = new Sender(settings.caller, Sender.Channel.TEST, Map.copyOf(settings.headers), true, false);
        this.transport = new InProcessTransport(server, sender, settings.timeout);
        this.session = new ClientSession(transport, settings.revision, settings.answers, settings.extensions, script);
    }

    /** Connects at the newest revision. Closing the client closes the server. */
    public static TestClient connect(Server server) {
        return builder().connect(server);
    }

    /** Returns a builder, to choose the revision or the caller. */
    public static Builder builder() {
        return new Builder();
    }

    /** Calls a tool without arguments. */
    public Reply call(String tool) {
        return call(tool, Map.of());
    }

    /** Calls a tool. If the call becomes a task, this waits for its end. */
    public Reply call(String tool, Map<String, ?> arguments) {
        return session.request(
                "The tool " + tool, "tools/call", Map.of("name", tool, "arguments", transport.toJson(arguments)));
    }

    /** Calls a tool with arguments written as a JSON object, exactly as a model might send them. */
    public Reply call(String tool, String jsonArguments) {
        return session.request(
                "The tool " + tool,
                "tools/call",
                Map.of("name", tool, "arguments", Objects.requireNonNullElse(Json.parse(jsonArguments), Map.of())));
    }

    /** Calls a tool that must become a task, and returns while that runs. */
    public TestTask startTask(String tool, Map<String, ?> arguments) {
        return session.startTask("The tool " + tool, Map.of("name", tool, "arguments", transport.toJson(arguments)));
    }

    /** Reads a resource. */
    public Reply read(String uri) {
        return session.request("The resource " + uri, "resources/read", Map.of("uri", uri));
    }

    /** Gets a prompt without arguments. */
    public Reply prompt(String name) {
        return prompt(name, Map.of());
    }

    /** Gets a prompt. */
    public Reply prompt(String name, Map<String, String> arguments) {
        return session.request("The prompt " + name, "prompts/get", Map.of("name", name, "arguments", arguments));
    }

    /** Returns the tools as they are listed, by name. */
    public Map<String, JsonNode> tools() {
        Map<String, JsonNode> tools = new LinkedHashMap<>();
        request("tools/list", Map.of())
                .result()
                .path("tools")
                .forEach(tool -> tools.put(tool.path("name").asString(), tool));
        return tools;
    }

    /** Returns the resources as they are listed, from every page, by URI. */
    public Map<String, JsonNode> resources() {
        Map<String, JsonNode> resources = new LinkedHashMap<>();
        JsonNode page = null;
        do {
            page = request("resources/list", page == null ? Map.of() : Map.of("cursor", page.get("nextCursor")))
                    .result();
            page.path("resources")
                    .forEach(resource -> resources.put(resource.path("uri").asString(), resource));
        } while (page.has("nextCursor"));
        return resources;
    }

    /** Returns the server's instructions, or the empty string. */
    public String instructions() {
        return session.opening().path("instructions").asString("");
    }

    /** Sends any other request, such as {@code completion/complete}. */
    public Reply request(String method, Map<String, ?> params) {
        return session.request(method, method, params);
    }

    /** Has the user accept the next form with these values, a record or a map. Answers are used in the order given. */
    public TestClient willAccept(Object values) {
        script.addForm("accept", values);
        return this;
    }

    /**
     * Has the user agree to open the next page. The visit gets its link, and runs before the server hears the answer.
     * Let it do what the page would, or nothing for a user who does not finish.
     */
    public TestClient willOpenPage(Consumer<URI> visit) {
        script.addVisit(requireNonNull(visit));
        return this;
    }

    /** Has the user decline the next form or page. */
    public TestClient willDecline() {
        script.addForm("decline", null);
        return this;
    }

    /** Has the user dismiss the next form or page. */
    public TestClient willCancel() {
        script.addForm("cancel", null);
        return this;
    }

    /** Has the client's model give this reply to the next sampling request. */
    public TestClient willSample(String text) {
        script.addSample(text);
        return this;
    }

    /** Has the client list these roots whenever it is asked. Until then it has none. */
    public TestClient withRoots(String... uris) {
        script.setRoots(List.of(uris));
        return this;
    }

    /** Closes the server, unless it is a Spring context's, and fails if a scripted answer was never asked for. */
    @Override
    public void close() {
        if (server.unwrap(ServerRuntime.class).registered(ServerOwner.class).isEmpty()) {
            server.close();
        }
        script.assertUsedUp();
    }

    /** The settings of a {@link TestClient}. */
    public static final class Builder {
        private final Map<String, List<String>> headers = new HashMap<>();
        private final JsonObject extensions = new JsonObject().set(TaskFeature.EXTENSION, Map.of());
        private Revision revision = Revision.V2026_07_28;
        private Caller caller = Caller.LOCAL;
        private Duration timeout = Duration.ofSeconds(30);
        private boolean answers = true;

        private Builder() {}

        /** Speaks this revision. Those before 2025-06-18 have no forms, and those before 2025-11-25 no pages. */
        public Builder revision(Revision revision) {
            this.revision = requireNonNull(revision);
            return this;
        }

        /** Calls as this caller, whose scopes are then checked. The default is {@link Caller#LOCAL}. */
        public Builder caller(Caller caller) {
            this.caller = requireNonNull(caller);
            return this;
        }

        /** Gives every call this HTTP header. */
        public Builder header(String name, String value) {
            headers.put(name.toLowerCase(Locale.ROOT), List.of(value));
            return this;
        }

        /** Declares no forms, pages, sampling or roots, like many hosts. */
        public Builder withoutQuestions() {
            this.answers = false;
            return this;
        }

        /** Does not opt in to tasks, so that such a tool runs in line, with all of its progress and logs. */
        public Builder withoutTasks() {
            extensions.remove(TaskFeature.EXTENSION);
            return this;
        }

        /** Declares MCP Apps, as a host that shows views does, so that views and view-only tools are listed. */
        public Builder withViews() {
            extensions.put(ClientProfile.APPS, Map.of("mimeTypes", List.of("text/html;profile=mcp-app")));
            return this;
        }

        /** Cancels a request and fails when the server is silent this long. The default is 30 seconds. */
        public Builder timeout(Duration timeout) {
            this.timeout = requireNonNull(timeout);
            return this;
        }

        /** Connects. Closing the client closes the server. */
        public TestClient connect(Server server) {
            return new TestClient(server, this);
        }
    }
}
