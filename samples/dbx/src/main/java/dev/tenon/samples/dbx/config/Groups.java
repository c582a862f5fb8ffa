package dev.tenon.samples.dbx.config;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The groups of DBX's sidebar. The layout is parsed only if the policy speaks of groups. */
record Groups(Supplier<Json> layout) {
    /** Returns the ids of the groups that hold the connection, the outermost first. */
    List<String> around(SavedConnection connection) {
        return path(layout.get().get("order"), connection.id()).orElse(List.of());
    }

    private static Optional<List<String>> path(Json entries, String id) {
        return entries.items().stream()
                .flatMap(entry -> pathThrough(entry, id).stream())
                .reduce((earlier, later) -> later);
    }

    private static Optional<List<String>> pathThrough(Json entry, String id) {
        String own = entry.get("id").text();
        if (!entry.get("type").text().equals("group")) {
            return own.equals(id) ? Optional.of(List.of()) : Optional.empty();
        }
        // Before groups could nest, they listed their connections.
        if (!entry.get("children").isPresent()) {
            return entry.get("connectionIds").texts().contains(id) ? Optional.of(List.of(own)) : Optional.empty();
        }
        return path(entry.get("children"), id)
                .map(inner -> Stream.concat(Stream.of(own), inner.stream()).toList());
    }
}
