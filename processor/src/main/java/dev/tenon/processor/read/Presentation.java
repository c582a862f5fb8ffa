package dev.tenon.processor.read;

import static java.util.Objects.requireNonNull;

import dev.tenon.Icon;
import dev.tenon.processor.model.View;
import dev.tenon.processor.report.Report;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.json.UserJson;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;

/** Reads the attributes that only tell a host how to show something. They go into its listing as they are. */
final class Presentation {
    private static final Pattern ICON_SIZE = Pattern.compile("any|[1-9]\\d*x[1-9]\\d*");

    private final AnnotationUse annotation;
    private final Function<String, Site> sites;
    private final Report report;

    /** Takes a function that gives the place of an attribute, for errors. */
    Presentation(AnnotationUse annotation, Function<String, Site> sites, Report report) {
        this.annotation = annotation;
        this.sites = sites;
        this.report = report;
    }

    JsonObject ofServer() {
        Optional<String> website = annotation.text("websiteUrl");
        website.filter(url -> !isUri(url) || !url.matches("https?://.+"))
                .ifPresent(url -> refuse(
                        "websiteUrl", "\"" + url + "\" is not a web address. Write one such as https://example.com."));
        return new JsonObject()
                .set("title", annotation.text("title").orElse(null))
                .set("description", annotation.text("description").orElse(null))
                .set("websiteUrl", website.orElse(null))
                .setUnlessEmpty("icons", icons());
    }

    JsonObject ofToolOrPrompt() {
        return new JsonObject().setUnlessEmpty("icons", icons()).setUnlessEmpty("_meta", meta());
    }

    View.Use view() {
        Optional<String> path = annotation.text("view").filter(any -> !annotation.hasUnresolvedValue());
        if (path.isPresent() && JsonObject.from(meta().get("ui")).containsKey("resourceUri")) {
            report.add(Rule.BAD_VIEW, sites.apply("meta"), "meta names a resourceUri, which view sets too. Keep one.");
        }
        return new View.Use(
                path.orElse(""), annotation.value("viewOnly", Boolean.class).orElse(false), sites.apply("view"));
    }

    JsonObject ofResource(boolean isTemplate) {
        Optional<Long> size = annotation.value("size", Number.class).map(Number::longValue);
        if (size.isPresent() && isTemplate) {
            refuse("size", "A template has no size. Give each resource its own in an @McpResourceList method.");
        } else if (size.isPresent() && size.get() < 0) {
            refuse("size", "size is negative. Leave it out if it is not known.");
        }
        Optional<Double> priority = annotation.value("priority", Number.class).map(Number::doubleValue);
        if (priority.isPresent() && !(priority.get() >= 0 && priority.get() <= 1)) {
            refuse("priority", "priority is " + priority.get() + ". Give a number from 0 to 1.");
        }
        List<String> audience = annotation.list("audience", String.class).stream()
                .distinct()
                .map(role -> role.toLowerCase(Locale.ROOT))
                .toList();
        return new JsonObject()
                .set("size", size.orElse(null))
                .setUnlessEmpty(
                        "annotations",
                        new JsonObject().setUnlessEmpty("audience", audience).set("priority", priority.orElse(null)))
                .setAll(ofToolOrPrompt());
    }

    private List<JsonObject> icons() {
        return annotation.list("icons", AnnotationUse.class).stream()
                .filter(icon -> !icon.hasUnresolvedValue())
                .map(this::icon)
                .toList();
    }

    private JsonObject icon(AnnotationUse icon) {
        String src = icon.text("value").orElse("");
        try {
            Icon unused = Icon.of(src);
            if (!isUri(src)) {
                refuse(
                        "icons",
                        "An icon's source has a character that no URI may hold. Percent-encode it, or use base64.");
            }
        } catch (IllegalArgumentException refused) {
            refuse("icons", refused.getMessage() + ".");
        }
        List<String> sizes = icon.list("sizes", String.class);
        sizes.stream()
                .filter(size -> !ICON_SIZE.matcher(size).matches())
                .forEach(size ->
                        refuse("icons", "\"" + size + "\" is not an icon's size. Write one such as 48x48, or any."));
        Optional<String> theme = icon.text("theme").filter(name -> !name.equals(Icon.Theme.ANY.name()));
        return new JsonObject()
                .set("src", src)
                .set("mimeType", icon.text("mimeType").orElse(null))
                .setUnlessEmpty("sizes", sizes)
                .set("theme", theme.map(name -> name.toLowerCase(Locale.ROOT)).orElse(null));
    }

    private Map<String, Object> meta() {
        String text = annotation
                .text("meta")
                .filter(any -> !annotation.hasUnresolvedValue())
                .orElse("{}");
        try {
            if (Json.parse(text) instanceof JsonObject object) {
                return UserJson.meta(object);
            }
            refuse("meta", "meta must be a JSON object, such as {\"com.example/owner\": \"sales\"}.");
        } catch (JacksonException notJson) {
            refuse("meta", "meta is not JSON: " + notJson.getOriginalMessage() + ".");
        } catch (IllegalArgumentException refused) {
            refuse("meta", requireNonNull(refused.getMessage()));
        }
        return Map.of();
    }

    private static boolean isUri(String text) {
        try {
            return new URI(text).isAbsolute();
        } catch (URISyntaxException e) {
            return false;
        }
    }

    private void refuse(String attribute, String message) {
        report.add(Rule.BAD_VALUE, sites.apply(attribute), message);
    }
}
