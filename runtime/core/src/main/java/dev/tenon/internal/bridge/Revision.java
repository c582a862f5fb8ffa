package dev.tenon.internal.bridge;

/** The revisions that begin with {@code initialize}, oldest first. */
public enum Revision {
    V2024_11_05("2024-11-05"),
    V2025_03_26("2025-03-26"),
    V2025_06_18("2025-06-18"),
    V2025_11_25("2025-11-25");

    private final String date;

    Revision(String date) {
        this.date = date;
    }

    /** Returns the revision that a client asks for, or else the newest, which the client may then refuse. */
    public static Revision negotiate(String requested) {
        for (Revision revision : values()) {
            if (revision.date.equals(requested)) {
                return revision;
            }
        }
        return V2025_11_25;
    }

    public String date() {
        return date;
    }

    public boolean isBefore(Revision other) {
        return compareTo(other) < 0;
    }
}
