package dev.tenon.processor.read;

import com.palantir.javapoet.TypeName;
import dev.tenon.CompletionResult;
import dev.tenon.Content;
import dev.tenon.PromptMessage;
import dev.tenon.PromptResult;
import dev.tenon.ResourceContents;
import dev.tenon.ResourceDefinition;
import dev.tenon.ResourcePage;
import dev.tenon.ResourceResult;
import dev.tenon.StructuredResult;
import dev.tenon.ToolResult;
import dev.tenon.processor.model.Result;
import dev.tenon.processor.model.TypeDefinition;
import dev.tenon.processor.model.ValueType;
import dev.tenon.processor.read.type.Position;
import dev.tenon.processor.read.type.TypeReader;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.source.ForeignApis;
import dev.tenon.processor.source.Reading;
import dev.tenon.processor.source.TypeUse;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import javax.lang.model.type.TypeKind;

/** Reads a method's return type. */
final class ResultReader {
    /** What each kind of method may return besides data: the API's parts, alone or in a list, or its whole result. */
    enum Expected {
        TOOL(Content.class, ToolResult.class),
        PROMPT(PromptMessage.class, PromptResult.class),
        RESOURCE(ResourceContents.class, ResourceResult.class),
        RESOURCE_LIST(ResourceDefinition.class, ResourcePage.class),
        COMPLETION(String.class, CompletionResult.class);

        private final Class<?> ready;
        private final Class<?> whole;

        Expected(Class<?> ready, Class<?> whole) {
            this.ready = ready;
            this.whole = whole;
        }
    }

    private final Reading reading;
    private final TypeReader types;
    private final Expected expected;
    private final Position at;

    ResultReader(Reading reading, TypeReader types, Expected expected, Position at) {
        this.reading = reading;
        this.types = types;
        this.expected = expected;
        this.at = at;
    }

    Result read(TypeUse declared) {
        Result.Timing timing = timingOf(declared);
        if (declared.isRaw() && (timing != Result.Timing.NOW || declared.is(StructuredResult.class))) {
            reading.report(Rule.BAD_METHOD, at.site(), declared + " needs a type argument, which says what it holds.");
            return nothing(Result.Timing.NOW);
        }
        TypeUse use =
                timing == Result.Timing.NOW ? declared : declared.arguments().get(0);
        if (use.kind() == TypeKind.VOID || use.is(Void.class)) {
            if (expected != Expected.TOOL) {
                refuse(use);
            }
            return nothing(timing);
        }
        if (expected == Expected.TOOL && use.kind() == TypeKind.WILDCARD) {
            ValueType any = types.read(use, at).map(ValueType::core).orElse(null);
            return new Result(timing, null, use.javaType(), Result.Shape.ANY_OR_NOTHING, any, false);
        }
        return readValue(timing, use);
    }

    private static Result nothing(Result.Timing timing) {
        return new Result(timing, null, TypeName.VOID, Result.Shape.NOTHING, null, false);
    }

    private Result readValue(Result.Timing timing, TypeUse use) {
        ValueType.Maybe.Kind emptyMono =
                timing == Result.Timing.MONO && expected != Expected.PROMPT ? ValueType.Maybe.Kind.NULLABLE : null;
        ValueType.Maybe.Kind absence = TypeReader.absenceOf(use).orElse(emptyMono);
        TypeUse present =
                use.is(Optional.class) && !use.isRaw() ? use.arguments().get(0) : use;
        Optional<Result.Shape> ready = readyShape(present);
        if (ready.equals(Optional.of(Result.Shape.FOREIGN))) {
            boolean mayBeNull = absence == null && !use.isNonNull();
            return new Result(
                    timing,
                    mayBeNull ? ValueType.Maybe.Kind.NULLABLE : absence,
                    use.javaType(),
                    ready.get(),
                    null,
                    false);
        }
        if (!isAllowed(use, present, ready) || ready.isPresent()) {
            return new Result(timing, absence, use.javaType(), ready.orElse(Result.Shape.READY), null, false);
        }
        boolean withExtras = expected == Expected.TOOL && present.is(StructuredResult.class) && !present.isRaw();
        Optional<ValueType> data = withExtras ? valueOf(present) : types.read(use, at);
        if (data.isEmpty()) {
            return nothing(timing);
        }
        if (data.get() instanceof ValueType.Maybe maybe && expected != Expected.PROMPT) {
            absence = maybe.kind();
        } else if (!withExtras) {
            absence = emptyMono;
        }
        ValueType core = data.get().core();
        return new Result(timing, absence, use.javaType(), shapeOf(core.json()), core, withExtras);
    }

    /** The shape of a type that is not data, but a result or its parts already. */
    private Optional<Result.Shape> readyShape(TypeUse present) {
        TypeUse part = partOf(present);
        boolean springString = part.is(String.class)
                && reading.dialect().convertsStrings()
                && (expected == Expected.PROMPT || expected == Expected.RESOURCE);
        if (springString || ForeignApis.isResult(part, expected.whole, reading.compilation())) {
            return Optional.of(Result.Shape.FOREIGN);
        }
        if (present.is(expected.whole)) {
            return Optional.of(Result.Shape.WHOLE);
        }
        return Optional.of(present.is(List.class) ? Result.Shape.READY_LIST : Result.Shape.READY)
                .filter(any -> isReady(part));
    }

    private static TypeUse partOf(TypeUse present) {
        return present.is(List.class) && !present.isRaw() ? present.arguments().get(0) : present;
    }

    /** Reports a type that this kind of method cannot return. */
    private boolean isAllowed(TypeUse use, TypeUse present, Optional<Result.Shape> ready) {
        if (ForeignApis.needsItsFramework(partOf(present))) {
            reading.report(
                    Rule.BAD_METHOD,
                    at.site(),
                    "Only its own framework can make a " + partOf(present) + ". Return "
                            + (expected == Expected.COMPLETION
                                    ? "a List<String>."
                                    : "Tenon's " + expected.whole.getSimpleName() + " or "
                                            + expected.ready.getSimpleName() + "."));
            return false;
        }
        boolean alwaysThere = TypeReader.absenceOf(use).isEmpty();
        boolean list = ready.equals(Optional.of(Result.Shape.READY_LIST));
        boolean allowed = switch (expected) {
            case PROMPT -> alwaysThere && (ready.isPresent() || present.is(String.class));
            case COMPLETION -> alwaysThere && list;
            case RESOURCE_LIST -> !use.is(Optional.class) && (list || present.is(expected.whole));
            case TOOL, RESOURCE -> true;
        };
        if (!allowed) {
            refuse(use);
        }
        return allowed;
    }

    private Optional<ValueType> valueOf(TypeUse structuredResult) {
        TypeUse value = structuredResult.arguments().get(0);
        if (value.className().startsWith(Optional.class.getName())) {
            reading.report(
                    Rule.BAD_METHOD,
                    at.site(),
                    "A StructuredResult always has a value. Put the Optional around it instead.");
            return Optional.empty();
        }
        if (value.is(Void.class)) {
            reading.report(
                    Rule.BAD_METHOD, at.site(), "A StructuredResult always has a value. Return a ToolResult instead.");
            return Optional.empty();
        }
        return types.read(value, at).map(ValueType::core);
    }

    private static Result.Timing timingOf(TypeUse declared) {
        if (declared.is(CompletionStage.class) || declared.is(CompletableFuture.class)) {
            return Result.Timing.STAGE;
        }
        return switch (declared.className()) {
            case "reactor.core.publisher.Mono" -> Result.Timing.MONO;
            case "io.smallrye.mutiny.Uni" -> Result.Timing.UNI;
            default -> Result.Timing.NOW;
        };
    }

    private boolean isReady(TypeUse use) {
        return use.kind() == TypeKind.DECLARED
                && reading.compilation().isSubtype(use.mirror(), expected.ready.getName());
    }

    private Result.Shape shapeOf(ValueType data) {
        if (data instanceof ValueType.Scalar || data instanceof ValueType.Enumeration) {
            return Result.Shape.TEXT;
        }
        if (data == ValueType.FreeForm.PLAIN) {
            return Result.Shape.ANY;
        }
        return data instanceof ValueType.Reference reference
                        && types.table().definition(reference) instanceof TypeDefinition.Struct
                ? Result.Shape.OBJECT
                : Result.Shape.OTHER_JSON;
    }

    private void refuse(TypeUse use) {
        reading.report(
                Rule.BAD_METHOD,
                at.site(),
                switch (expected) {
                    case PROMPT ->
                        "A prompt cannot return " + use
                                + ". Return a String, a PromptMessage or a List<PromptMessage>.";
                    case RESOURCE_LIST ->
                        "A resource list cannot return " + use
                                + ". Return a List<ResourceDefinition> or a ResourcePage.";
                    case COMPLETION -> "A completion cannot return " + use + ". Return a List<String>.";
                    default -> "A resource must return its contents. Return a String, a byte[] or a record.";
                });
    }
}
