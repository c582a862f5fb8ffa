package dev.tenon.samples.databricks.workspace;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads every page of a list. The SDK's iterators stop at a page that has a token but no items, and so lose the rest. */
public final class Pages {
    private Pages() {}

    /** Calls {@code fetch} with each page's token, which is null for the first. */
    public static <P, T> Stream<T> all(
            Function<@Nullable String, P> fetch,
            Function<P, @Nullable Collection<T>> items,
            Function<P, @Nullable String> nextToken) {
        List<T> all = new ArrayList<>();
        String token = null;
        do {
            P page = fetch.apply(token);
            orEmpty(items.apply(page)).forEach(all::add);
            token = nextToken.apply(page);
        } while (token != null && !token.isEmpty());
        return all.stream();
    }

    /** Databricks leaves an empty array out. */
    public static <T> Stream<T> orEmpty(@Nullable Collection<T> items) {
        return items == null ? Stream.empty() : items.stream();
    }
}
