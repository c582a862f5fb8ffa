package dev.tenon.processor.testing;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import dev.tenon.processor.McpProcessor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** Asserts every error and warning of one compilation: its whole wording, and the text that its caret points at. */
public final class Findings {
    private record Finding(String fromCaret, String message) {}

    private final List<Finding> unmatched = new ArrayList<>();

    Findings(List<Diagnostic<? extends JavaFileObject>> diagnostics) {
        for (Diagnostic<? extends JavaFileObject> each : diagnostics) {
            if (each.getKind() != Diagnostic.Kind.NOTE) {
                unmatched.add(new Finding(fromCaret(each), each.getMessage(Locale.ROOT)));
            }
        }
    }

    /** Compiles the members of a server class {@code App}. */
    public static Findings compileMembers(String members) {
        return compile(Project.app(members));
    }

    public static Findings compile(String source) {
        return new Findings(Compiler.javac()
                .withProcessors(new McpProcessor())
                .compile(JavaFileObjects.forSourceString("App", Project.IMPORTS + source))
                .diagnostics());
    }

    public Findings has(String atText, String message) {
        Optional<Finding> match = unmatched.stream()
                .filter(each ->
                        each.message().equals(message) && each.fromCaret().startsWith(atText))
                .findFirst();
        assertWithMessage("at %s: %s\namong %s", atText, message, unmatched)
                .that(match)
                .isPresent();
        unmatched.remove(match.orElseThrow());
        return this;
    }

    public void andNothingElse() {
        assertThat(unmatched).isEmpty();
    }

    private static String fromCaret(Diagnostic<? extends JavaFileObject> diagnostic) {
        if (diagnostic.getPosition() == Diagnostic.NOPOS) {
            return "";
        }
        try {
            return diagnostic
                    .getSource()
                    .getCharContent(true)
                    .toString()
                    .substring((int) diagnostic.getPosition())
                    .lines()
                    .findFirst()
                    .orElse("");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
