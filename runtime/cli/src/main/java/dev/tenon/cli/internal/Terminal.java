package dev.tenon.cli.internal;

import java.io.Console;
import org.jspecify.annotations.Nullable;

/** The user's terminal, where both stdin and stdout are one. */
final class Terminal {
    private static final int BAR_WIDTH = 24;

    /** A line that wraps could not be drawn over. */
    private static final int LINE_WIDTH = 79;

    private final Console console;
    private int drawn;

    private Terminal(Console console) {
        this.console = console;
    }

    @SuppressWarnings("SystemConsoleNull") // Both cases are handled.
    static @Nullable Terminal find() {
        Console console = System.console();
        return console != null && isTerminal(console) ? new Terminal(console) : null;
    }

    /** From JDK 22 on there may be a console without a terminal. By reflection, since Tenon is compiled for Java 17. */
    private static boolean isTerminal(Console console) {
        try {
            return Runtime.version().feature() < 22
                    || (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This JVM should have Console.isTerminal", e);
        }
    }

    synchronized void showProgress(Number done, @Nullable Number total, String message) {
        String line = done + " " + message;
        if (total != null) {
            double share = Math.max(0, Math.min(1, done.doubleValue() / total.doubleValue()));
            int filled = (int) (share * BAR_WIDTH);
            line = "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + (int) (share * 100) + "% "
                    + message;
        }
        draw(printable(line.substring(0, Math.min(line.length(), LINE_WIDTH))).replace('\n', ' '));
    }

    synchronized void clearProgress() {
        if (drawn > 0) {
            draw("");
        }
    }

    private void draw(String line) {
        console.printf("\r%s\r%s", " ".repeat(drawn), line).flush();
        drawn = line.length();
    }

    void print(String text) {
        console.printf("%s%n", printable(text)).flush();
    }

    /** Returns null at the end of the input. */
    @Nullable
    String readLine(String prompt) {
        return console.readLine("%s ", printable(prompt));
    }

    /** The text may quote anything, and must not steer the terminal. */
    private static String printable(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\\n]]", " ");
    }
}
