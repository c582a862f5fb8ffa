package dev.tenon.internal.bridge;

import dev.tenon.internal.json.Trees;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import java.util.Map;
import java.util.function.Consumer;

/** Sends the engine's answer to {@code server/discover} on as the answer to {@code initialize}. */
record Greeting(Revision revision, Consumer<JSONRPCMessage> out) implements Consumer<JSONRPCMessage> {
    @Override
    public void accept(JSONRPCMessage message) {
        JSONRPCResponse response = (JSONRPCResponse) message;
        Map<String, Object> discovered = Trees.members(response.result());
        out.accept(JSONRPCResponse.result(
                response.id(),
                Trees.object(
                        "protocolVersion", revision.date(),
                        "capabilities", discovered.get("capabilities"),
                        "serverInfo", Trees.members(discovered.get("_meta")).get(Downgrade.SERVER_INFO_KEY),
                        "instructions", discovered.get("instructions"))));
    }
}
