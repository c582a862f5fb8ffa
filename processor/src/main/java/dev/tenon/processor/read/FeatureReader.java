package dev.tenon.processor.read;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import dev.tenon.processor.model.CallBounds;
import dev.tenon.processor.model.Completer;
import dev.tenon.processor.model.Feature;
import dev.tenon.processor.model.Invocation;
import dev.tenon.processor.model.Lister;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Result;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Scopes;
import dev.tenon.processor.model.ValueType;
import dev.tenon.processor.report.Report;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.Names;
import dev.tenon.processor.source.Reading;
import dev.tenon.spi.uri.UriTemplate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads one annotated method as a tool, a prompt, a resource, a lister or a completer. */
final class FeatureReader {
    private static final List<String> HINTS = List.of("readOnly", "destructive", "idempotent", "openWorld");

    private static final Pattern MEDIA_TYPE = Pattern.compile("[\\w.+-]+/[\\w.+-]+\\s*(;.*)?");

    /** Stands in for a URI that does not parse, so that the rest of the method is still checked. */
    private static final String NO_URI = "invalid:";

    private final Reading reading;
    private final MethodReader method;
    private final AnnotationUse annotation;
    private final String name;

    FeatureReader(MethodReader method, AnnotationUse annotation) {
        this.reading = method.reading();
        this.method = method;
        this.annotation = annotation;
        this.name = Names.ofFeature(annotation, method.element(), reading.naming());
        if (annotation.hasUnresolvedValue()) {
            reading.report(
                    Rule.UNRESOLVED_TYPE,
                    reading.narrowest(annotation.site(), method.site()),
                    "@" + annotation.simpleName() + " uses a constant that was not found. Check the import.");
        }
    }

    Feature.Tool tool() {
        checkName(WireNames.Kind.TOOL);
        Map<String, Boolean> hints = new LinkedHashMap<>();
        HINTS.forEach(
                hint -> annotation.value(hint, Boolean.class).ifPresent(value -> hints.put(hint + "Hint", value)));
        if (hints.getOrDefault("readOnlyHint", false) && hints.getOrDefault("destructiveHint", false)) {
            reading.report(
                    Rule.CONTRADICTORY_HINTS,
                    site("destructive"),
                    name
                            + " is marked both readOnly and destructive. Hosts may run a read-only tool without asking, so keep the one that is true.");
        }
        if (hints.getOrDefault("readOnlyHint", false)) {
            // The specification ignores this hint on a read-only tool, but some hosts and directories do not.
            hints.putIfAbsent("destructiveHint", false);
        }
        Invocation invocation = method.read(name, ResultReader.Expected.TOOL);
        ToolHeaders.check(invocation.parameters(), reading.report());
        return new Feature.Tool(
                name,
                title(),
                description(),
                presentation().ofToolOrPrompt(),
                presentation().view(),
                hints,
                scopes(),
                bounds(annotation, this::site, reading.report()),
                new TaskReader(reading).ofTool(annotation, site("task"), method.element(), invocation),
                invocation,
                site("name"),
                method.origin());
    }

    Feature.Prompt prompt() {
        checkName(WireNames.Kind.PROMPT);
        return new Feature.Prompt(
                name,
                title(),
                description(),
                presentation().ofToolOrPrompt(),
                scopes(),
                method.read(name, ResultReader.Expected.PROMPT),
                site("name"),
                method.origin());
    }

    Feature.Resource resource() {
        String uri = annotation.text("value").orElse("");
        Invocation invocation = method.read(name, ResultReader.Expected.RESOURCE);
        UriTemplate template;
        try {
            template = UriTemplate.parse(uri);
            invocation =
                    new UriBinder(reading.report(), uri, template, site("value")).bind(method.parameters(), invocation);
        } catch (IllegalArgumentException e) {
            reading.report(Rule.BAD_URI, site("value"), "\"" + uri + "\" " + e.getMessage());
            template = UriTemplate.parse(NO_URI + Integer.toHexString(uri.hashCode()));
        }
        String mimeType = annotation.text("mimeType").orElse(defaultMimeType(invocation.result()));
        if (!mimeType.isEmpty() && !MEDIA_TYPE.matcher(mimeType).matches()) {
            reading.report(
                    Rule.BAD_VALUE,
                    site("mimeType"),
                    "\"" + mimeType + "\" is not a media type. Write one such as text/markdown.");
        }
        return new Feature.Resource(
                name,
                title(),
                description(),
                presentation().ofResource(!template.variables().isEmpty()),
                scopes(),
                uri,
                template,
                mimeType,
                cacheSeconds(annotation, site("cacheSeconds"), reading.report()),
                annotation.value("cacheShared", Boolean.class).orElse(false),
                invocation,
                site("value"),
                method.origin());
    }

    Lister lister() {
        Invocation invocation = method.read(name, ResultReader.Expected.RESOURCE_LIST);
        boolean pages = invocation.result().shape() == Result.Shape.WHOLE;
        for (Property parameter : invocation.parameters()) {
            boolean isText =
                    parameter.type().core() instanceof ValueType.Scalar scalar && scalar.kind() == ScalarKind.STRING;
            if (!parameter.name().equals("cursor") || !isText) {
                reading.report(
                        Rule.BAD_RESOURCE_LIST,
                        parameter.site(),
                        "Nothing gives a list " + parameter.javaName()
                                + ". It can take only a String cursor and an McpContext.");
            } else if (parameter.isRequired()) {
                reading.report(
                        Rule.BAD_RESOURCE_LIST,
                        parameter.site(),
                        "The first page has no cursor. Make it Optional or @Nullable.");
            } else if (!pages) {
                reading.report(
                        Rule.BAD_RESOURCE_LIST,
                        parameter.site(),
                        "Only a method that returns a ResourcePage gets a cursor. Return one, or drop the parameter.");
            }
        }
        if (pages && method.parameters().isEmpty()) {
            reading.report(
                    Rule.BAD_RESOURCE_LIST,
                    method.site(),
                    method.origin()
                            + " returns a page, but cannot tell which is wanted. Give it the parameter Optional<String> cursor.");
        }
        return new Lister(annotation.text("value").orElse(""), invocation, site("value"), method.origin());
    }

    Completer completer() {
        Invocation invocation = method.read(name, ResultReader.Expected.COMPLETION);
        List<Property> parameters = invocation.parameters();
        if (parameters.isEmpty() || !parameters.get(0).javaType().equals(ClassName.get(String.class))) {
            reading.report(
                    Rule.BAD_COMPLETION,
                    method.site(),
                    method.origin()
                            + " does not say what it completes. Give it a first parameter of type String, named like the argument.");
        }
        parameters.stream()
                .skip(1)
                .filter(Property::isRequired)
                .forEach(chosen -> reading.report(
                        Rule.BAD_COMPLETION,
                        chosen.site(),
                        chosen.javaName() + " may not have been chosen yet. Make it Optional or @Nullable."));
        String argument = parameters.stream().map(Property::name).findFirst().orElse("");
        String prompt = annotation.text("prompt").orElse("");
        String resource = annotation.text("resource").orElse("");
        String key = Stream.of(prompt, resource, argument)
                .filter(part -> !part.isEmpty())
                .collect(joining(" "));
        return new Completer(key, argument, prompt, resource, scopes(), invocation, method.site(), method.origin());
    }

    static CallBounds bounds(AnnotationUse annotation, Function<String, Site> sites, Report report) {
        Integer seconds = annotation.value("timeoutSeconds", Integer.class).orElse(null);
        if (seconds != null && seconds < 0) {
            report.add(
                    Rule.BAD_VALUE,
                    sites.apply("timeoutSeconds"),
                    "timeoutSeconds is negative. Use 0 for no deadline.");
        }
        Integer bytes = annotation.value("maxResultBytes", Integer.class).orElse(null);
        if (bytes != null && bytes <= 0) {
            report.add(
                    Rule.BAD_VALUE,
                    sites.apply("maxResultBytes"),
                    "maxResultBytes is " + bytes + ", which no result fits. Give a positive number, or leave it out.");
        }
        return new CallBounds(
                seconds, bytes, annotation.value("interruptible", Boolean.class).orElse(false));
    }

    static int cacheSeconds(AnnotationUse annotation, Site site, Report report) {
        int seconds = annotation.value("cacheSeconds", Integer.class).orElse(0);
        if (seconds < 0) {
            report.add(Rule.BAD_VALUE, site, "cacheSeconds is negative. Use 0 for no caching.");
        }
        return seconds;
    }

    private static String defaultMimeType(Result result) {
        return switch (result.shape()) {
            case TEXT -> result.isBinary() ? "application/octet-stream" : "text/plain";
            case OBJECT, OTHER_JSON, ANY, ANY_OR_NOTHING -> "application/json";
            case NOTHING, READY, READY_LIST, WHOLE, FOREIGN -> "";
        };
    }

    private void checkName(WireNames.Kind kind) {
        if (!annotation.hasUnresolvedValue()) {
            WireNames.check(kind, name, site("name"), reading.report());
        }
    }

    private List<String> scopes() {
        List<String> scopes = annotation.list("scopes", String.class);
        scopes.stream()
                .filter(scope -> !Scopes.isValid(scope))
                .forEach(
                        scope -> reading.report(
                                Rule.BAD_VALUE,
                                site("scopes"),
                                "\"" + scope
                                        + "\" is not one OAuth scope. List each by itself, in ASCII and without spaces or quotes."));
        return scopes;
    }

    private Presentation presentation() {
        return new Presentation(annotation, this::site, reading.report());
    }

    private String title() {
        return annotation.text("title").orElse("");
    }

    private String description() {
        String description = annotation
                .text("description")
                .orElseGet(() -> reading.docs().of(method.element()).text());
        if (description.isBlank()) {
            reading.report(
                    Rule.MISSING_DESCRIPTION,
                    method.site(),
                    reading.compilation().isInSource(method.element())
                            ? name
                                    + " has no description, and that is all a model has to choose by. Write a Javadoc comment, or set description."
                            : method.origin()
                                    + " has no description in its jar. Add tenon-processor to that module's build, or set description.");
        }
        return description;
    }

    /** The attribute if it was written, else the method. */
    private Site site(String attribute) {
        return annotation.values().containsKey(attribute)
                ? reading.narrowest(annotation.site(attribute), method.site())
                : method.site();
    }
}
