package dev.tenon.processor.read.type;

import dev.tenon.processor.source.Compilation;
import dev.tenon.processor.source.TypeUse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.lang.model.element.ElementKind;

/** Recognises the classes that look like beans but are not data, and says what to use instead. */
final class UnsupportedTypes {
    private static final Pattern PLATFORM = Pattern.compile("(javax?|jdk|sun|reactor|tools\\.jackson)\\..*");

    /** By supertype; the first that fits gives the advice. */
    private static final List<Map.Entry<String, String>> ADVICE = List.of(
            Map.entry("java.util.Date", "Use Instant or LocalDate."),
            Map.entry("java.util.Calendar", "Use ZonedDateTime."),
            Map.entry("java.net.URL", "Use URI."),
            Map.entry("java.nio.file.Path", "Use String."),
            Map.entry("java.io.File", "Use String."),
            Map.entry("java.lang.CharSequence", "Use String."),
            Map.entry("java.lang.Number", "Use int, long, double or BigDecimal."),
            Map.entry("java.io.InputStream", "Use byte[]."),
            Map.entry("java.nio.ByteBuffer", "Use byte[]."),
            Map.entry("java.util.Map", "Declare it as Map."),
            Map.entry("com.fasterxml.jackson.databind.JsonNode", "Use Jackson 3's tools.jackson.databind.JsonNode."),
            Map.entry("java.lang.Iterable", "Declare it as List or Set."),
            Map.entry("java.util.stream.BaseStream", "Collect it into a List."),
            Map.entry("java.util.concurrent.CompletionStage", "Only a method's whole result can be a CompletionStage."),
            Map.entry("java.util.concurrent.Future", "Return a CompletionStage."),
            Map.entry("org.reactivestreams.Publisher", "Return a CompletionStage, as toFuture() gives."),
            Map.entry("java.lang.Throwable", "Throw a ToolException, or use a record."),
            Map.entry("dev.tenon.McpContext", "Only a parameter of the method itself can be an McpContext."),
            Map.entry("dev.tenon.Content", "Only a tool's whole result, or a list that is, can be Content."),
            Map.entry("dev.tenon.ToolResult", "Only a tool's whole result can be a ToolResult."),
            Map.entry("dev.tenon.PromptMessage", "Only a prompt can return messages."),
            Map.entry(
                    "dev.tenon.ResourceContents",
                    "Only a resource can return contents; a tool wraps them in Content.resource."));

    private UnsupportedTypes() {}

    static Optional<String> adviceFor(TypeUse use, Compilation compilation) {
        if (use.is(Object.class)) {
            return Optional.of("Use a record, or JsonNode or Map<String, Object> for free-form data.");
        }
        boolean ofTheApi = compilation.packageOf(use.element()).equals("dev.tenon");
        if (use.element().getKind() == ElementKind.ENUM
                || (use.element().getKind() == ElementKind.RECORD && !ofTheApi)) {
            return Optional.empty();
        }
        boolean platform = PLATFORM.matcher(use.className()).matches();
        return ADVICE.stream()
                .filter(advice -> compilation.isSubtype(use.mirror(), advice.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .or(() -> Optional.of("Use a record of the values that the model needs.")
                        .filter(any -> platform));
    }
}
