package dev.tenon.internal.question;

import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.text.Sha256;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Identifies a JSON tree, whatever the order of its members. */
final class Fingerprint {
    private Fingerprint() {}

    static String of(Object tree) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(Sha256.of(Json.write(sorted(tree))));
    }

    private static @Nullable Object sorted(@Nullable Object tree) {
        if (tree instanceof Map) {
            Map<String, @Nullable Object> members = new TreeMap<>();
            JsonObject.from(tree).forEach((name, value) -> members.put(name, sorted(value)));
            return members;
        }
        return tree instanceof List<?> items
                ? items.stream().map(Fingerprint::sorted).toList()
                : tree;
    }
}
