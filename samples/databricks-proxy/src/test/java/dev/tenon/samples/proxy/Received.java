package dev.tenon.samples.proxy;

import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A line that the proxy printed. */
record Received(String text, JsonNode tree) {
    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .build();

    static Received of(String text) {
        return new Received(text, MAPPER.readTree(text));
    }

    JsonNode id() {
        return tree.path("id");
    }

    String method() {
        return tree.path("method").asString("");
    }

    JsonNode params() {
        return tree.path("params");
    }

    boolean isResponse() {
        return tree.has("result") || isError();
    }

    boolean isError() {
        return tree.has("error");
    }

    int errorCode() {
        return tree.at("/error/code").asInt(0);
    }
}
