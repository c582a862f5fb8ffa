package dev.tenon.samples.drillsite.server;

import java.util.List;
import java.util.regex.Pattern;

/** Limits notes to text that a person reading along can see, and to a size that cannot flood the model. */
final class UntrustedNotes {
    private static final int MAX_NOTES = 20;
    private static final int MAX_LENGTH = 500;

    private static final Pattern BREAKS = Pattern.compile("[\\t\\v]+");

    /** Control and format characters, and the rest of Unicode's default ignorables: fillers, selectors and tags. */
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}"
            + "\\x{34F}\\x{115F}\\x{1160}\\x{17B4}\\x{17B5}\\x{180B}-\\x{180F}\\x{2065}\\x{3164}"
            + "\\x{FE00}-\\x{FE0F}\\x{FFA0}\\x{FFF0}-\\x{FFF8}\\x{E0000}-\\x{E0FFF}]");

    private UntrustedNotes() {}

    static List<String> clean(List<String> notes) {
        return notes.stream()
                .skip(Math.max(0, notes.size() - MAX_NOTES))
                .map(UntrustedNotes::clean)
                .toList();
    }

    private static String clean(String note) {
        // A line break becomes a space, so that the words around it stay apart.
        String oneLine = BREAKS.matcher(note).replaceAll(" ");
        String visible = INVISIBLE.matcher(oneLine).replaceAll("").strip();
        return visible.codePointCount(0, visible.length()) <= MAX_LENGTH
                ? visible
                : visible.substring(0, visible.offsetByCodePoints(0, MAX_LENGTH - 1)) + "…";
    }
}
