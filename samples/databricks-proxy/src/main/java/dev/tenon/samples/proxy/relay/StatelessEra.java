package dev.tenon.samples.proxy.relay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.samples.proxy.http.Cursor;
import dev.tenon.samples.proxy.http.Endpoint;
import dev.tenon.samples.proxy.http.Reply;
import dev.tenon.samples.proxy.rpc.Failure;
import dev.tenon.samples.proxy.rpc.Message;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.ProtocolMethod;
import dev.tenon.spi.protocol.ProtocolVersion;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Revision 2026-07-28 and later: each request stands alone, and headers mirror parts of its body. */
final class StatelessEra implements Era {
    private static final String META = "io.modelcontextprotocol/";

    /** The parameter that each method repeats in {@code Mcp-Name}. */
    private static final Map<String, String> NAMED_BY = Map.of(
            "tools/call", "name",
            "prompts/get", "name",
            "resources/read", "uri",
            "tasks/get", "taskId",
            "tasks/update", "taskId",
            "tasks/cancel", "taskId");

    private final Endpoint endpoint;
    private final ToolHeaders tools = new ToolHeaders();

    StatelessEra(Endpoint endpoint) {
        this.endpoint = endpoint;
    }

    /** The revision that a message of this era names, or "" for any other message. */
    static String version(Message message) {
        return requireNonNullElse(message.params().object("_meta").text(ProtocolVersion.META_KEY), "");
    }

    static boolean isSubscription(Message request) {
        return request.method().equals(ProtocolMethod.LISTEN);
    }

    @Override
    public Message call(Call call) throws Failure, InterruptedException {
        Message request = call.request();
        if (isSubscription(request)) {
            return listen(call);
        }
        Map<String, String> headers = headers(request);
        try (Reply reply = call.reading(endpoint.post(request, headers, true))) {
            Message response = response(reply, call::relay);
            if (reply.status() == 400
                    && response.isError(ProtocolException.HEADER_MISMATCH)
                    && request.method().equals("tools/call")) {
                // Refused before it ran: the client listed no tools through this proxy, or the tool has changed.
                learnTools(call);
                if (!headers(request).equals(headers)) {
                    return exchange(call, request, call::relay);
                }
            }
            return request.method().equals("tools/list") ? tools.learn(response) : response;
        }
    }

    @Override
    public void send(Message notification) throws Failure, InterruptedException {
        try (Reply reply = endpoint.post(notification, headers(notification), true)) {
            if (!reply.isSuccess()) {
                throw endpoint.explain(reply);
            }
        }
    }

    @Override
    public void cancel(Call call, Message notice) {
        call.abort();
    }

    /** Keeps a subscription open across the platform's time limit and restarts. Asking for it twice does no harm. */
    private Message listen(Call call) throws Failure, InterruptedException {
        AtomicBoolean acknowledged = new AtomicBoolean();
        Consumer<Message> relay = message -> {
            if (!message.method().equals("notifications/subscriptions/acknowledged") || !acknowledged.getAndSet(true)) {
                call.relay(message);
            }
        };
        Cursor cursor = new Cursor();
        for (int failures = 0; ; failures++) {
            try (Reply reply =
                    call.reading(endpoint.post(call.request(), headers(call.request()), !acknowledged.get()))) {
                if (reply.isStream()) {
                    failures = 0;
                }
                return response(reply, relay);
            } catch (Failure e) {
                if (!acknowledged.get()) {
                    throw e;
                }
            }
            cursor.pause(failures);
        }
    }

    private void learnTools(Call call) throws Failure, InterruptedException {
        JsonObject meta = new JsonObject();
        JsonObject params = new JsonObject().set("_meta", meta);
        call.request().params().object("_meta").forEach((key, value) -> {
            if (key.startsWith(META)) {
                meta.set(key, value);
            }
        });
        Set<String> seen = new HashSet<>(Set.of(""));
        String next;
        do {
            Message page = exchange(call, Message.request("databricks-proxy", "tools/list", params), message -> {});
            next = requireNonNullElse(tools.learn(page).result().text("nextCursor"), "");
            params.put("cursor", next);
        } while (seen.add(next));
    }

    private Message exchange(Call call, Message request, Consumer<Message> others)
            throws Failure, InterruptedException {
        try (Reply reply = call.reading(endpoint.post(request, headers(request), true))) {
            return response(reply, others);
        }
    }

    private Message response(Reply reply, Consumer<Message> others) throws Failure {
        return reply.read(new Cursor(), others).orElseThrow(() -> endpoint.explain(reply));
    }

    private Map<String, String> headers(Message message) {
        Map<String, String> headers = new LinkedHashMap<>();
        headers.put("MCP-Protocol-Version", version(message));
        headers.put("Mcp-Method", message.method());
        String parameter = NAMED_BY.get(message.method());
        String named = parameter == null ? null : message.params().text(parameter);
        if (named != null) {
            headers.put("Mcp-Name", named);
            if (message.method().equals(ProtocolMethod.CALL_TOOL)) {
                headers.putAll(tools.of(named, message.params().object("arguments")));
            }
        }
        headers.replaceAll((name, value) -> encode(value));
        return headers;
    }

    private static String encode(String value) {
        boolean plain = value.chars().allMatch(c -> c >= 0x20 && c <= 0x7E)
                && value.equals(value.strip())
                && !(value.startsWith("=?base64?") && value.endsWith("?="));
        return plain ? value : "=?base64?" + Base64.getEncoder().encodeToString(value.getBytes(UTF_8)) + "?=";
    }
}
