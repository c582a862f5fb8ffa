package dev.tenon.spi.protocol;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The revisions of the protocol, oldest first. Each is the one before it, with the traits that it adds and drops. What
 * a revision has no trait for is never sent to its clients.
 */
public enum ProtocolVersion {
    V2024_11_05("2024-11-05", List.of(Trait.HANDSHAKE, Trait.NOT_FOUND_CODE, Trait.NULL_ERROR_ID), List.of()),
    V2025_03_26(
            "2025-03-26",
            List.of(
                    Trait.AUDIO,
                    Trait.BATCHES,
                    Trait.COMPLETIONS_CAPABILITY,
                    Trait.PROGRESS_MESSAGES,
                    Trait.TOOL_ANNOTATIONS),
            List.of()),
    V2025_06_18(
            "2025-06-18",
            List.of(
                    Trait.ELICITATION,
                    Trait.LAST_MODIFIED,
                    Trait.META,
                    Trait.RESOURCE_LINKS,
                    Trait.STRUCTURED_CONTENT,
                    Trait.TITLES),
            List.of(Trait.BATCHES)),
    V2025_11_25(
            "2025-11-25",
            List.of(
                    Trait.ELICITATION_IDS,
                    Trait.ICONS,
                    Trait.SERVER_DESCRIPTION,
                    Trait.TITLED_CHOICES,
                    Trait.URL_ELICITATION),
            List.of(Trait.NULL_ERROR_ID)),
    V2026_07_28(
            "2026-07-28",
            List.of(Trait.CACHE_HINTS, Trait.EXTENSIONS, Trait.RESULT_TYPES),
            List.of(Trait.ELICITATION_IDS, Trait.HANDSHAKE, Trait.NOT_FOUND_CODE));

    /** The key of {@code _meta} under which a request without a handshake names its revision. */
    public static final String META_KEY = "io.modelcontextprotocol/protocolVersion";

    private static final List<ProtocolVersion> ALL = List.of(values());

    /** The traits of each revision, which every request asks about many times. */
    private static final Map<ProtocolVersion, Set<Trait>> TRAITS = new HashMap<>();

    static {
        Set<Trait> traits = new HashSet<>();
        for (ProtocolVersion version : ALL) {
            traits.addAll(version.adds);
            traits.removeAll(version.drops);
            TRAITS.put(version, Set.copyOf(traits));
        }
    }

    /** Something that only some revisions have. */
    public enum Trait {
        AUDIO,
        BATCHES,
        /** {@code ttlMs} and {@code cacheScope}. */
        CACHE_HINTS,
        COMPLETIONS_CAPABILITY,
        ELICITATION,
        /** A request to open a page has an id, and a notification says when the page's work is done. */
        ELICITATION_IDS,
        EXTENSIONS,
        /** A session begins with {@code initialize}, and the server sends requests of its own. */
        HANDSHAKE,
        ICONS,
        LAST_MODIFIED,
        /** {@code _meta} on definitions and content. A result has it in every revision. */
        META,
        /** A missing resource has an error code of its own. */
        NOT_FOUND_CODE,
        /** An error for a request whose id is unknown has the id null, rather than none. */
        NULL_ERROR_ID,
        PROGRESS_MESSAGES,
        RESOURCE_LINKS,
        /** Every result has a {@code resultType}, and names the server in its {@code _meta}. */
        RESULT_TYPES,
        /** The server's description and website. */
        SERVER_DESCRIPTION,
        /** Structured content, and output schemas. */
        STRUCTURED_CONTENT,
        /** A form's choices have titles, and several can be chosen. */
        TITLED_CHOICES,
        TITLES,
        TOOL_ANNOTATIONS,
        /** The user can be sent to a page. */
        URL_ELICITATION
    }

    private final String date;

    @SuppressWarnings("ImmutableEnumChecker") // From List.of.
    private final List<Trait> adds;

    @SuppressWarnings("ImmutableEnumChecker") // From List.of.
    private final List<Trait> drops;

    ProtocolVersion(String date, List<Trait> adds, List<Trait> drops) {
        this.date = date;
        this.adds = adds;
        this.drops = drops;
    }

    /** Returns the revision with this name on the wire. */
    public static Optional<ProtocolVersion> named(String date) {
        for (ProtocolVersion version : ALL) {
            if (version.date.equals(date)) {
                return Optional.of(version);
            }
        }
        return Optional.empty();
    }

    public static ProtocolVersion latest() {
        return ALL.get(ALL.size() - 1);
    }

    /** Answers {@code initialize} with the revision asked for, or else the newest with a handshake. */
    public static ProtocolVersion negotiate(String requested) {
        ProtocolVersion agreed = V2024_11_05;
        for (ProtocolVersion version : ALL) {
            if (version.has(Trait.HANDSHAKE) && !agreed.date.equals(requested)) {
                agreed = version;
            }
        }
        return agreed;
    }

    /** The names of the revisions that have no handshake. */
    public static List<String> statelessDates() {
        List<String> dates = new ArrayList<>();
        for (ProtocolVersion version : ALL) {
            if (!version.has(Trait.HANDSHAKE)) {
                dates.add(version.date);
            }
        }
        return dates;
    }

    /** The name on the wire, such as {@code 2025-11-25}. */
    public String date() {
        return date;
    }

    public boolean has(Trait trait) {
        return TRAITS.getOrDefault(this, Set.of()).contains(trait);
    }
}
