package dev.tenon.processor.report;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Locale;
import javax.tools.Diagnostic;

/** Everything that the processor can object to. {@code docs/compile-errors.md} explains each by its tag. */
public enum Rule {
    BAD_COMPLETION,
    BAD_CONSTRAINT,
    BAD_CONVERTER,
    BAD_DEFAULT,
    BAD_FORM,
    BAD_FRONT_MATTER,
    BAD_HEADER,
    BAD_INCLUDE,
    BAD_METHOD,
    BAD_NAME,
    BAD_PATTERN,
    BAD_PLACEHOLDER,
    BAD_PROMPT_FILE,
    BAD_RESOURCE_LIST,
    BAD_SKILL,
    BAD_URI,
    BAD_VALUE,
    BAD_VIEW,
    CONTRADICTORY_BOUNDS,
    CONTRADICTORY_HINTS,
    DUPLICATE_NAME,
    FOREIGN_CONTEXT,
    INACCESSIBLE,
    MISSING_DEPENDENCY,
    MISSING_DESCRIPTION,
    MISSING_PROMPT_FOLDER,
    MISSING_SKILL_FOLDER,
    PROCESSOR_FAILURE,
    PROCESSOR_NOT_RUN,
    UNKNOWN_PARAM_TAG,
    UNKNOWN_TOOL,
    UNRESOLVED_TYPE,
    UNSUPPORTED_ANNOTATION,
    UNSUPPORTED_TYPE,
    URI_MISMATCH,
    VERSION_MISMATCH,

    AMBIGUOUS_PLACEHOLDER(Diagnostic.Kind.WARNING),
    DOUBTFUL_SKILL(Diagnostic.Kind.WARNING),
    DOUBTFUL_VIEW(Diagnostic.Kind.WARNING),
    HOST_LIMIT(Diagnostic.Kind.WARNING),
    IGNORED_ANNOTATION(Diagnostic.Kind.WARNING),
    JACKSON_UNAVAILABLE(Diagnostic.Kind.WARNING),
    MISSPELLED_TOOL(Diagnostic.Kind.WARNING),
    NOT_SERVED(Diagnostic.Kind.WARNING),
    SKIPPED_FILE(Diagnostic.Kind.WARNING),
    UNUSED_ARGUMENT(Diagnostic.Kind.WARNING),
    UNUSED_EXCLUDE(Diagnostic.Kind.WARNING);

    private final Diagnostic.Kind kind;

    Rule() {
        this(Diagnostic.Kind.ERROR);
    }

    Rule(Diagnostic.Kind kind) {
        this.kind = kind;
    }

    Diagnostic.Kind kind() {
        return kind;
    }

    /** The name that messages start with and {@code @SuppressWarnings} takes, such as {@code HostLimit}. */
    public String tag() {
        return Arrays.stream(name().split("_", -1))
                .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(joining());
    }
}
