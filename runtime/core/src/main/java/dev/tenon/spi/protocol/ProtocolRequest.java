package dev.tenon.spi.protocol;

import dev.tenon.Caller;
import dev.tenon.spi.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * A request, in the one form that features see at every revision.
 *
 * @param params the parameters, which the method's feature reads
 * @param retry the client's answers, if this repeats a request that asked for input
 */
public record ProtocolRequest(
        Object id,
        String method,
        JsonObject params,
        ClientProfile client,
        @Nullable Retry retry,
        Exchange exchange) {
    /**
     * What a client brings to the next round.
     *
     * @param inputResponses its results, by the keys of the input requests
     * @param state what the last round's result held, if the client sent it and its signature holds
     */
    public record Retry(JsonObject inputResponses, @Nullable String state) {}

    public Caller caller() {
        return exchange.sender().caller();
    }

    /** The request's {@code _meta} object. */
    public JsonObject meta() {
        return params.object("_meta");
    }

    /** Returns a parameter that must be a string, or throws "invalid params". */
    public String requireText(String name) {
        String text = params.text(name);
        if (text == null) {
            throw ProtocolException.invalidParams("params." + name + " is required and must be a string");
        }
        return text;
    }

    public ProtocolRequest withExchange(Exchange exchange) {
        return new ProtocolRequest(id, method, params, client, retry, exchange);
    }

    public ProtocolRequest withRetry(Retry retry) {
        return new ProtocolRequest(id, method, params, client, retry, exchange);
    }
}
