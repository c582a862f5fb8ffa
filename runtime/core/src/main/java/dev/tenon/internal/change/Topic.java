package dev.tenon.internal.change;

import java.util.Locale;

/** The lists whose changes a client can listen for. */
public enum Topic {
    TOOLS,
    PROMPTS,
    RESOURCES;

    /** Its name in the filter of {@code subscriptions/listen}. */
    public String filterName() {
        return name().toLowerCase(Locale.ROOT) + "ListChanged";
    }

    String method() {
        return "notifications/" + name().toLowerCase(Locale.ROOT) + "/list_changed";
    }
}
