package dev.tenon.samples.drillsite.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The API's own validation. The MCP server is only one of its callers, so it relies on no check made there. */
final class Input {
    private static final int MAX_NOTE_LENGTH = 500;

    private Input() {}

    static String zoneId(String id) {
        if (!id.matches("Z-\\d{3}")) {
            throw invalid("zone_id must look like Z-000.");
        }
        return id;
    }

    static Predicate<Zones.Zone> filter(@Nullable String rawQuery) {
        Predicate<Zones.Zone> filter = zone -> true;
        if (rawQuery == null || rawQuery.isEmpty()) {
            return filter;
        }
        for (String parameter : rawQuery.split("&", -1)) {
            String[] parts = parameter.split("=", 2);
            filter = filter.and(condition(parts[0], parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : ""));
        }
        return filter;
    }

    static String note(byte[] body) {
        JsonNode note;
        try {
            note = Json.MAPPER.readTree(body).path("note");
        } catch (JacksonException e) {
            throw invalid("The body must be JSON.");
        }
        String text = note.isString() ? note.stringValue() : "";
        if (text.isEmpty() || text.codePointCount(0, text.length()) > MAX_NOTE_LENGTH) {
            throw invalid("note must be a string of 1 to " + MAX_NOTE_LENGTH + " characters.");
        }
        return text;
    }

    private static Predicate<Zones.Zone> condition(String name, String value) {
        return switch (name) {
            case "region" -> zone -> zone.region().equalsIgnoreCase(value);
            case "min_score" -> {
                double least = score(value);
                yield zone -> zone.score() >= least;
            }
            default -> throw invalid("The only query parameters are min_score and region.");
        };
    }

    private static double score(String text) {
        double score = text.matches("-?\\d+(\\.\\d+)?([eE]-?\\d+)?") ? Double.parseDouble(text) : -1;
        if (score < 0 || score > 1) {
            throw invalid("min_score must be a number from 0 to 1.");
        }
        return score;
    }

    private static Refusal invalid(String detail) {
        return new Refusal(422, detail);
    }
}
