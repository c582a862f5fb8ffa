package dev.tenon.samples.dbx.table;

import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One value, as it stands between two bars. */
public final class Cell {
    static final int MAX_CHARACTERS = 2000;

    /** Text that would pass for NULL or a quoted text, lose its ends to the padding, or break the table. */
    private static final Pattern NEEDS_QUOTES =
            Pattern.compile("^NULL\\z|^[\"\\p{Z}]|\\p{Z}\\z|[\\p{Cc}\\p{Zl}\\p{Zp}]|\\\\\\|");

    private static final Pattern NEEDS_ESCAPE = Pattern.compile("[\"\\\\\\p{Cc}\\p{Zl}\\p{Zp}]");

    /** At most the first characters of the value, of which a byte has two. */
    private final String start;

    private final int size;
    private final boolean isBytes;
    private final String markdown;

    private Cell(String start, int size, boolean isBytes, String shown) {
        this.start = start;
        this.size = size;
        this.isBytes = isBytes;
        this.markdown = shown;
    }

    /** A text of any length. Where it could be misread, it is written as a JSON string. */
    public static Cell whole(String text) {
        return ofText(text, length(text), Integer.MAX_VALUE);
    }

    /** A text that is cut when it is very long. */
    public static Cell of(@Nullable String text) {
        return text == null ? new Cell("", 0, false, "NULL") : ofText(text, length(text), MAX_CHARACTERS);
    }

    /** Bytes in hexadecimal, cut when they are very many. */
    public static Cell ofBytes(byte[] bytes) {
        return ofHex(HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, MAX_CHARACTERS / 2)), bytes.length);
    }

    /** Cuts a text that stands outside a table as a cell would be cut. */
    public static String shorten(String text) {
        return length(text) <= MAX_CHARACTERS ? text : first(text, MAX_CHARACTERS) + mark(length(text), "characters");
    }

    public String markdown() {
        return markdown;
    }

    Cell cutTo(int characters) {
        if (length(start) <= characters) {
            return this;
        }
        return isBytes ? ofHex(start.substring(0, characters / 2 * 2), size) : ofText(start, size, characters);
    }

    private static Cell ofText(String text, int size, int limit) {
        String start = size <= limit ? text : first(text, limit);
        String shown = (NEEDS_QUOTES.matcher(start).find() ? quoted(start) : start).replace("|", "\\|");
        return new Cell(start, size, false, size <= limit ? shown : shown + mark(size, "characters"));
    }

    private static Cell ofHex(String hex, int size) {
        return new Cell(hex, size, true, "0x" + hex + (hex.length() / 2 == size ? "" : mark(size, "bytes")));
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    private static String first(String text, int characters) {
        return text.substring(0, text.offsetByCodePoints(0, characters));
    }

    private static String mark(int size, String unit) {
        return "… [cut from " + size + " " + unit + "]";
    }

    private static String quoted(String text) {
        String escaped = NEEDS_ESCAPE
                .matcher(text)
                .replaceAll(match -> "\\\\"
                        + switch (match.group()) {
                            case "\n" -> "n";
                            case "\r" -> "r";
                            case "\t" -> "t";
                            case "\"", "\\" -> "$0";
                            default ->
                                "u" + HexFormat.of().toHexDigits(match.group().charAt(0));
                        });
        return '"' + escaped + '"';
    }
}
