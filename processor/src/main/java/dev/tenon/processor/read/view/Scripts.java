package dev.tenon.processor.read.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.spi.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/** Checks a view's scripts, and writes one from a file into the page so that it runs as it would have. */
final class Scripts {
    /** What would end the element early, or keep its end tag from ending it. */
    private static final Pattern MARKUP = Pattern.compile("(?i)</script|<!--");

    private static final Pattern IMPORT = Pattern.compile(
            "(?m)(?:^|;)[ \\t]*(?:import|(?:import|export)\\b[\\w\\s{},*$]+?\\bfrom)\\s*[\"']([^\"'\\n]+)[\"']");
    private static final Pattern MAPPED_IMPORT = Pattern.compile(":\\s*\"([^\"]+)\"");
    private static final Pattern REQUEST = Pattern.compile(
            "\\b(fetch|WebSocket|EventSource|import)\\(\\s*[\"'`]((?:https?|wss?)://[\\w.:-]+)[/?\"'`]");
    private static final Pattern OWN_HANDSHAKE = Pattern.compile(
            "[\"'`]ui/initialize\\\\?[\"'`]|//[\\w.:/-]{1,100}/@modelcontextprotocol/ext-apps[^\\s\"']*[\"']");

    private final Assets assets;

    Scripts(Assets assets) {
        this.assets = assets;
    }

    /** Returns the element with Tenon's own script, unless the page has a library that talks to the host already. */
    static String ownScriptFor(String page) {
        if (OWN_HANDSHAKE.matcher(page).find()) {
            return "";
        }
        try (InputStream script = requireNonNull(Scripts.class.getResourceAsStream("tenon.js"))) {
            return "<script>\n" + new String(script.readAllBytes(), UTF_8).replace("\r", "") + "</script>";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Checks the addresses that stand in a script as plain strings. */
    void check(Element script, String code, Place start) {
        String type = typeOf(script);
        if (type.equals("module") || type.equals("importmap")) {
            Matcher imports = (type.equals("module") ? IMPORT : MAPPED_IMPORT).matcher(code);
            while (imports.find()) {
                Address address = new Address(imports.group(1));
                Place place = start.within(code, imports.start(1));
                // A bare name is left to an import map, and a map may also hold digests.
                if (assets.isLocal(address, place) && address.text().matches("\\.{0,2}/.*")) {
                    place.refuse("imports " + address + ", and a view has no server to import from. Give each file a"
                            + " <script> of its own, or bundle them into one.");
                }
            }
        }
        Matcher request = REQUEST.matcher(code);
        while ((type.equals("module") || isClassic(script)) && request.find()) {
            ViewSettings settings = assets.settings();
            // Only a warning, since the call may be in a comment or in a part of a library that never runs.
            (request.group(1).equals("import") ? settings.resources : settings.connections)
                    .whyBlocked(new Address(request.group(2)))
                    .ifPresent(why -> start.within(code, request.start()).warn(why));
        }
    }

    /** Returns the element that takes the place of one with a {@code src}. */
    static String inline(Element script, String code) {
        Element inlined = script.shallowClone().removeAttr("src").removeAttr("integrity");
        String text = code;
        if (isClassic(script)
                && (script.hasAttr("defer") || MARKUP.matcher(code).find())) {
            // The code travels as a string, which can hold anything. Of inline scripts, only a module is deferred.
            if (script.hasAttr("defer")) {
                inlined.removeAttr("defer").attr("type", "module");
            }
            text = "document.head.append(Object.assign(document.createElement(\"script\"), {text: "
                    + new String(Json.write(code), UTF_8) + "}));";
        }
        // These escapes mean the same in a string, a template, a regular expression and JSON.
        return "<script" + inlined.attributes().html() + ">"
                + text.replaceAll("(?i)</(?=script)", "<\\\\/").replace("<!--", "<!\\u002D-") + "</script>";
    }

    private static boolean isClassic(Element script) {
        return typeOf(script).matches("|(text|application)/(x-)?(java|ecma)script");
    }

    private static String typeOf(Element script) {
        return script.attr("type").strip().toLowerCase(Locale.ROOT);
    }
}
