package dev.tenon.processor.read.type;

import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.ValueType;
import dev.tenon.processor.source.Compilation;
import dev.tenon.processor.source.TypeUse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.lang.model.element.ElementKind;

/** The JDK's and well-known libraries' types that are no beans: those that Jackson knows, and those that nothing can handle. */
final class LibraryTypes {
    private static final Pattern PLATFORM = Pattern.compile(
            "(javax?|jdk|sun|reactor|tools\\.jackson|com\\.fasterxml\\.jackson|dev\\.tenon(?=\\.\\p{Lu}))\\..*");
    private static final ValueType TEXT = ValueType.Scalar.of(ScalarKind.STRING);
    private static final ValueType ANY = ValueType.FreeForm.PLAIN;

    /** What Jackson reads and writes, by class. */
    private static final Map<String, ValueType> BOTH_WAYS = Map.ofEntries(
            Map.entry("com.fasterxml.jackson.databind.JsonNode", ValueType.FreeForm.ANY_NODE),
            Map.entry("com.fasterxml.jackson.databind.node.ObjectNode", ValueType.FreeForm.OBJECT_NODE),
            Map.entry("com.fasterxml.jackson.databind.node.ArrayNode", ValueType.FreeForm.ARRAY_NODE),
            Map.entry("com.google.protobuf.Duration", TEXT),
            Map.entry("com.google.protobuf.FieldMask", TEXT),
            Map.entry("com.google.protobuf.Timestamp", ValueType.Scalar.of(ScalarKind.INSTANT)),
            Map.entry("java.io.Serializable", ANY),
            Map.entry("java.lang.StringBuffer", TEXT),
            Map.entry("java.lang.StringBuilder", TEXT),
            Map.entry("java.lang.Void", ANY),
            Map.entry("java.nio.ByteBuffer", ValueType.Scalar.of(ScalarKind.BYTES)),
            Map.entry("java.nio.charset.Charset", TEXT),
            Map.entry("java.util.GregorianCalendar", ValueType.Scalar.of(ScalarKind.CALENDAR)),
            Map.entry("java.util.Map.Entry", ValueType.FreeForm.OBJECT_NODE),
            Map.entry("java.util.TimeZone", TEXT),
            Map.entry("java.util.concurrent.atomic.AtomicBoolean", ValueType.Scalar.of(ScalarKind.BOOLEAN)),
            Map.entry("java.util.concurrent.atomic.AtomicInteger", ValueType.Scalar.of(ScalarKind.INT)),
            Map.entry("java.util.concurrent.atomic.AtomicLong", ValueType.Scalar.of(ScalarKind.LONG)),
            Map.entry("java.util.concurrent.atomic.AtomicReference", ANY),
            Map.entry("java.util.regex.Pattern", TEXT),
            Map.entry("javax.xml.datatype.Duration", TEXT),
            Map.entry("javax.xml.datatype.XMLGregorianCalendar", TEXT),
            Map.entry("javax.xml.namespace.QName", TEXT));

    /** What Jackson only writes, by supertype. To read some of them it would load a class or look up a host. */
    private static final List<String> WRITTEN = List.of(
            "com.fasterxml.jackson.databind.JsonSerializable",
            "tools.jackson.databind.JacksonSerializable",
            "java.lang.CharSequence",
            "java.lang.Class",
            "java.lang.Enum",
            "java.lang.Number",
            "java.lang.Record",
            "java.lang.StackTraceElement",
            "java.net.InetAddress",
            "java.net.InetSocketAddress",
            "java.security.Principal",
            "java.time.temporal.TemporalAccessor",
            "java.time.temporal.TemporalAmount",
            "java.util.Iterator",
            "java.util.Map.Entry",
            "java.util.stream.BaseStream");

    /** The packages that Jackson handles only with a module, and that module's class for Jackson 2 and for 3. */
    private static final Map<String, String> MODULES =
            Map.of("com.google.common.", "datatype.guava.GuavaModule", "org.joda.time.", "datatype.joda.JodaModule");

    /** By supertype; the first that fits gives the advice. */
    private static final List<Map.Entry<String, String>> MISPLACED = List.of(
            Map.entry("java.util.concurrent.CompletionStage", "Only a method's whole result can be a CompletionStage."),
            Map.entry("java.util.concurrent.Future", "Return a CompletionStage."),
            Map.entry(
                    "org.reactivestreams.Publisher",
                    "Only a method's whole result can be a Mono; collectList() gives one for a Flux."),
            Map.entry(
                    "org.springframework.http.HttpEntity",
                    "A call has no HTTP status or headers, so use the type of its body."),
            Map.entry("dev.tenon.McpContext", "Only a parameter of the method itself can be an McpContext."),
            Map.entry("dev.tenon.Content", "Only a tool's whole result, or a list that is, can be Content."),
            Map.entry("dev.tenon.StructuredResult", "Only a tool's whole result can be a StructuredResult."),
            Map.entry("dev.tenon.PromptResult", "Only a prompt can return a PromptResult."),
            Map.entry("dev.tenon.ResourceResult", "Only a resource can return a ResourceResult."),
            Map.entry("dev.tenon.ToolResult", "Only a tool's whole result can be a ToolResult."),
            Map.entry("dev.tenon.ResourcePage", "Only an @McpResourceList method can return a ResourcePage."),
            Map.entry("dev.tenon.CallResult", "A tool returns a ToolResult, and a completion a List<String>."),
            Map.entry("dev.tenon.PromptMessage", "Only a prompt can return messages."),
            Map.entry(
                    "dev.tenon.ResourceContents",
                    "Only a resource can return contents; a tool wraps them in Content.resource."));

    /** Their getters show internals, or throw. */
    private static final List<String> NOT_BEANS = List.of(
            "com.google.gson.JsonElement",
            "com.google.protobuf.ByteString",
            "com.google.protobuf.MessageLite",
            "jakarta.json.JsonValue",
            "java.io.InputStream",
            "java.io.OutputStream",
            "java.io.Reader",
            "java.io.Writer",
            "java.lang.Throwable",
            "org.json.JSONArray",
            "org.json.JSONObject",
            "org.springframework.core.io.InputStreamSource");

    private LibraryTypes() {}

    /** The JSON of a type that Jackson knows without looking at its properties. */
    static Optional<ValueType> shapeOf(TypeUse use, Direction direction, Compilation compilation) {
        boolean written = direction == Direction.OUTPUT
                && PLATFORM.matcher(use.className()).matches()
                && !use.className().startsWith("dev.tenon.")
                && use.element().getKind() != ElementKind.ENUM;
        return Optional.ofNullable(BOTH_WAYS.get(use.className()))
                .or(() -> Optional.of(ANY)
                        .filter(any -> written
                                && (use.is(Comparable.class)
                                        || WRITTEN.stream()
                                                .anyMatch(each -> compilation.isSubtype(use.mirror(), each)))));
    }

    /** Whether the type is one of a library that Jackson has a module for. */
    static boolean needsModule(TypeUse use) {
        return MODULES.keySet().stream().anyMatch(use.className()::startsWith)
                && use.element().getKind() != ElementKind.ENUM;
    }

    /** Whether that module is there for either version of Jackson. The type then goes to that version. */
    static boolean hasModule(TypeUse use, Compilation compilation) {
        return MODULES.entrySet().stream()
                .anyMatch(module -> use.className().startsWith(module.getKey())
                        && (compilation.has("tools.jackson." + module.getValue())
                                || compilation.has("com.fasterxml.jackson." + module.getValue())));
    }

    /** Says why a type that is neither known nor a container cannot travel, if it is no bean either. */
    static Optional<String> refusal(TypeUse use, Compilation compilation) {
        boolean platform = PLATFORM.matcher(use.className()).matches();
        if (use.element().getKind() == ElementKind.ENUM
                || (use.element().getKind() == ElementKind.RECORD && !platform)) {
            return Optional.empty();
        }
        return MISPLACED.stream()
                .filter(advice -> compilation.isSubtype(use.mirror(), advice.getKey()))
                .map(advice -> use + " cannot travel as JSON. " + advice.getValue())
                .findFirst()
                .or(() -> Optional.of(use + " cannot travel as JSON. " + wayOut(use))
                        .filter(any -> platform || needsModule(use) || isNoBean(use, compilation)));
    }

    static boolean isNoBean(TypeUse use, Compilation compilation) {
        return NOT_BEANS.stream().anyMatch(each -> compilation.isSubtype(use.mirror(), each));
    }

    /** Shows the mapping that makes any type travel. */
    static String wayOut(TypeUse use) {
        return "Map it " + mapping(use);
    }

    /** The same, after other advice. */
    static String otherWayOut(TypeUse use) {
        return "Or map it " + mapping(use);
    }

    private static String mapping(TypeUse use) {
        return "to another type in the server's class, as in @ToJson static String write(" + use
                + " value) and @FromJson static " + use + " read(String json).";
    }
}
