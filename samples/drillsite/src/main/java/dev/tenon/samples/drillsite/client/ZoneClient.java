package dev.tenon.samples.drillsite.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tenon.ToolException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/**
 * The prospectivity API's operations. Every failure is a {@link ToolException} that the model may read. A timeout bounds
 * the whole request, from connecting to the last byte of the answer.
 */
public final class ZoneClient implements AutoCloseable {
    private static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .changeDefaultNullHandling(any -> JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .build();

    private final URI base;
    private final String key;
    private final Http http;

    public ZoneClient(URI base, String key) {
        this.base = base;
        this.key = key;
        this.http = new Http(base);
    }

    /** Returns the zones that pass the given filters, best first. */
    public List<ApiZone> zones(@Nullable Double minScore, @Nullable String region, Duration timeout) {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        if (minScore != null) {
            query.add("min_score=" + minScore);
        }
        if (region != null) {
            query.add("region=" + encode(region.strip()));
        }
        return http.send(request("/zones" + query).build(), timeout, ZoneClient::readZones)
                .orElseThrow(() -> new ToolException(
                        "The configured address is not the zone API. Ask the user to check DRILLSITE_API_URL."));
    }

    /** Returns the zone, or nothing when there is no such zone. */
    public Optional<ApiZone> zone(String id, Duration timeout) {
        return http.send(request("/zones/" + encode(id)).build(), timeout, ZoneClient::readZone);
    }

    /** Adds a note and returns the zone with it, or nothing when there is no such zone. */
    public Optional<ApiZone> addNote(String id, String note, Duration timeout) {
        HttpRequest request = request("/zones/" + encode(id) + "/notes")
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofByteArray(JSON.writeValueAsBytes(Map.of("note", note))))
                .build();
        return http.send(request, timeout, ZoneClient::readZone);
    }

    @Override
    public void close() {
        http.close();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(base + path)).header("X-API-Key", key);
    }

    private static ApiZone readZone(byte[] body) {
        return JSON.readValue(body, ApiZone.class);
    }

    private static List<ApiZone> readZones(byte[] body) {
        return JSON.readerForListOf(ApiZone.class).readValue(body);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
