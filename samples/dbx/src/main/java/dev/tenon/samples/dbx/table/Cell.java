package dev.tenon.samples.dbx.table;

import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One value, as it stands between two bars. */
public final class Cell {
    private static final int MAX_CHARACTERS = 2000;

    /** Text that would pass for NULL or a quoted text, lose its ends to the padding, or break the table. */
    private static final Pattern NEEDS_QUOTES =
            Pattern.compile("^NULL\\z|^[\"\\p{Z}]|\\p{Z}\\z|[\\p{Cc}\\p{Zl}\\p{Zp}]|\\\\\\|");

    private static final Pattern NEEDS_ESCAPE = Pattern.compile("[\"\\\\\\p{Cc}\\p{Zl}\\p{Zp}]");

    private final String markdown;

    private Cell(String markdown) {
        this.markdown = markdown;
    }

    /** A text of any length. Where it could be misread, it is written as a JSON string. */
    public static Cell whole(String text) {
        return new Cell((NEEDS_QUOTES.matcher(text).find() ? quoted(text) : text).replace("|", "\\|"));
    }

    /** A text that is cut when it is very long. */
    public static Cell of(@Nullable String text) {
        if (text == null) {
            return new Cell("NULL");
        }
        int length = text.codePointCount(0, text.length());
        return length <= MAX_CHARACTERS
                ? whole(text)
                : whole(text.substring(0, text.offsetByCodePoints(0, MAX_CHARACTERS)))
                        .cutFrom(length + " characters");
    }

    /** Bytes in hexadecimal, cut when they are very many. */
    public static Cell ofBytes(byte[] bytes) {
        int shown = Math.min(bytes.length, MAX_CHARACTERS / 2);
        Cell cell = new Cell("0x" + HexFormat.of().formatHex(bytes, 0, shown));
        return shown == bytes.length ? cell : cell.cutFrom(bytes.length + " bytes");
    }

    String markdown() {
        return markdown;
    }

    private Cell cutFrom(String size) {
        return new Cell(markdown + "… [cut from " + size + "]");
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
