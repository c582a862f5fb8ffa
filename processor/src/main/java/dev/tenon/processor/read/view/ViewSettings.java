package dev.tenon.processor.read.view;

import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.text.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** What a view asks of its host, in {@code <meta>} elements that are named after the members of {@code _meta.ui}. */
final class ViewSettings {
    private static final String PERMISSIONS = "ui.permissions";
    private static final String BORDER = "ui.prefersBorder";
    private static final List<String> PERMISSION_NAMES =
            List.of("camera", "clipboardWrite", "geolocation", "microphone");
    private static final Pattern SEPARATOR = Pattern.compile("[\\s,]+");

    final Origins connections = new Origins("ui.csp.connectDomains");
    final Origins resources = new Origins("ui.csp.resourceDomains");
    final Origins frames = new Origins("ui.csp.frameDomains");

    private final JsonObject permissions = new JsonObject();
    private @Nullable Boolean border;

    ViewSettings(Document page, Function<Element, Place> places) {
        List<String> names = List.of(connections.setting(), resources.setting(), frames.setting(), PERMISSIONS, BORDER);
        for (Element meta : page.select("meta[name^=ui.]")) {
            Place place = places.apply(meta);
            oneOf(names, meta.attr("name").strip(), place)
                    .ifPresent(name -> SEPARATOR
                            .splitAsStream(meta.attr("content"))
                            .filter(value -> !value.isEmpty())
                            .forEach(value -> set(name, value, place)));
        }
    }

    /** The resource's {@code _meta.ui}. */
    JsonObject toJson() {
        return new JsonObject()
                .setUnlessEmpty(
                        "csp",
                        new JsonObject()
                                .setUnlessEmpty("connectDomains", connections.declared())
                                .setUnlessEmpty("resourceDomains", resources.declared())
                                .setUnlessEmpty("frameDomains", frames.declared()))
                .setUnlessEmpty("permissions", permissions)
                .set("prefersBorder", border);
    }

    private void set(String name, String value, Place place) {
        switch (name) {
            case PERMISSIONS ->
                oneOf(PERMISSION_NAMES, value, place).ifPresent(each -> permissions.set(each, Map.of()));
            case BORDER ->
                oneOf(List.of("true", "false"), value, place).ifPresent(each -> border = Boolean.valueOf(each));
            default ->
                List.of(connections, resources, frames).stream()
                        .filter(origins -> origins.setting().equals(name))
                        .forEach(origins -> origins.declare(value, place));
        }
    }

    private static Optional<String> oneOf(List<String> choices, String written, Place place) {
        Optional<String> found = choices.stream()
                .filter(choice -> choice.toLowerCase(Locale.ROOT).equals(written.toLowerCase(Locale.ROOT)))
                .findFirst();
        if (found.isEmpty()) {
            String near = Spelling.suggestion(written, choices);
            place.refuse("has the unknown setting " + written + "."
                    + (near.isEmpty() ? " Use one of " + String.join(", ", choices) + "." : near));
        }
        return found;
    }
}
