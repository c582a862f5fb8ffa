package dev.tenon.samples.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The requests of a client at one protocol revision. */
enum Revision {
    HANDSHAKE("2025-11-25"),
    STATELESS("2026-07-28");

    static final String INITIALIZED = """
            {"jsonrpc":"2.0","method":"notifications/initialized"}""";
    private static final String INITIALIZE = """
            "protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"bench","version":"1"}""";
    private static final String META = """
            "_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",\
            "io.modelcontextprotocol/clientCapabilities":{"extensions":{"io.modelcontextprotocol/tasks":{}}},\
            "io.modelcontextprotocol/clientInfo":{"name":"bench","version":"1"}}""";

    final String date;

    Revision(String date) {
        this.date = date;
    }

    byte[] opening() {
        return this == HANDSHAKE ? request(0, "initialize", INITIALIZE) : request(0, "server/discover", "");
    }

    byte[] call(long id, Work work) {
        return request(id, "tools/call", "\"name\":\"" + work.tool() + "\",\"arguments\":" + work.arguments());
    }

    byte[] request(long id, String method, String members) {
        String meta = this == HANDSHAKE ? "" : (members.isEmpty() ? "" : ",") + META;
        return ("{\"jsonrpc\":\"2.0\",\"id\":" + id + ",\"method\":\"" + method + "\",\"params\":{" + members + meta
                        + "}}")
                .getBytes(UTF_8);
    }
}
