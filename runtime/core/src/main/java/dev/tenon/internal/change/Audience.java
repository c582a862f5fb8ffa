package dev.tenon.internal.change;

import static java.util.Objects.requireNonNull;

import dev.tenon.Caller;
import dev.tenon.Changes;
import dev.tenon.internal.catalog.Catalog;
import io.modelcontextprotocol.modern.McpException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Everyone who is listening to this server. */
public final class Audience implements Changes {
    /** Bounds the memory that one client's subscriptions take, in characters of URI. */
    private static final int MAX_SUBSCRIBED = 32_768;

    /** Each takes memory of its own, however short it is. */
    private static final int MAX_URIS = 1000;

    private volatile Set<Listener> listeners = ConcurrentHashMap.newKeySet();
    private final Set<Topic> topics = new HashSet<>();

    public Audience(Catalog catalog) {
        if (!catalog.tools().isEmpty()) {
            topics.add(Topic.TOOLS);
        }
        if (!catalog.prompts().isEmpty()) {
            topics.add(Topic.PROMPTS);
        }
        if (!catalog.resources().isEmpty() || !catalog.resourceTemplates().isEmpty()) {
            topics.add(Topic.RESOURCES);
        }
    }

    /** Throws "invalid params" if one client may not subscribe to all of these. */
    public static void requireWithinLimit(Collection<String> uris) {
        if (uris.size() > MAX_URIS || uris.stream().mapToLong(String::length).sum() > MAX_SUBSCRIBED) {
            throw McpException.invalidParams("Too many subscriptions: a client may have " + MAX_URIS + " URIs, of "
                    + MAX_SUBSCRIBED + " characters in all");
        }
    }

    /** The lists that the server has. */
    public Set<Topic> topics() {
        return topics;
    }

    /** Sends this server's notices to another's listeners, as a reloaded server must. */
    public void shareListenersOf(Audience other) {
        listeners = other.listeners;
    }

    public void add(Listener listener) {
        listeners.add(listener);
    }

    public void remove(Listener listener) {
        listeners.remove(listener);
    }

    @Override
    public void resourceUpdated(String uri, Predicate<Caller> audience) {
        requireNonNull(uri, "uri");
        listeners.forEach(listener -> listener.resourceUpdated(uri, audience));
    }

    @Override
    public void resourceListChanged() {
        listeners.forEach(listener -> listener.listChanged(Topic.RESOURCES));
    }

    @Override
    public void toolListChanged() {
        listeners.forEach(listener -> listener.listChanged(Topic.TOOLS));
    }

    @Override
    public void promptListChanged() {
        listeners.forEach(listener -> listener.listChanged(Topic.PROMPTS));
    }
}
