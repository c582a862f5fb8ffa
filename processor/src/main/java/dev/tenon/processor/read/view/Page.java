package dev.tenon.processor.read.view;

import static java.util.stream.Collectors.joining;

import dev.tenon.processor.model.View;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.Range;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/** A view's HTML. The parser only finds what must change; all else is sent as it was written. */
final class Page {
    private static final List<String> HREF = List.of("href", "xlink:href");

    /** The attributes that name an image or a recording, by element. */
    private static final Map<String, List<String>> MEDIA = Map.of(
            "img", List.of("src", "srcset"),
            "source", List.of("src", "srcset"),
            "video", List.of("src", "poster"),
            "audio", List.of("src"),
            "track", List.of("src"),
            "input", List.of("src"),
            "body", List.of("background"),
            "image", HREF,
            "feimage", HREF);

    private record Edit(int end, String text) {}

    private final ViewFiles.Text source;
    private final Document document;
    private final Assets assets;
    private final Styles styles;
    private final Scripts scripts;

    /** By where they start. */
    private final SortedMap<Integer, Edit> edits = new TreeMap<>();

    Page(ViewFiles.Text source, ViewFiles files) {
        this(source, files, null);
    }

    /** The page in a frame's {@code srcdoc} is under the settings of the page around it. */
    private Page(ViewFiles.Text source, ViewFiles files, @Nullable ViewSettings outer) {
        this.source = source;
        this.document = Jsoup.parse(source.text(), Parser.htmlParser().setTrackPosition(true));
        this.assets = new Assets(files, outer != null ? outer : new ViewSettings(document, this::placeOf));
        this.styles = new Styles(assets);
        this.scripts = new Scripts(assets);
    }

    View.Content read() {
        findEdits();
        int head = Stream.of(document.head(), document.firstElementChild(), document.documentType())
                .filter(node -> node != null && isWritten(node))
                .mapToInt(node -> node.sourceRange().endPos())
                .findFirst()
                .orElse(0);
        String rest = edited(head, source.text().length());
        String html = (document.documentType() == null ? "<!doctype html>" : "") + edited(0, head)
                + "<meta charset=\"utf-8\">" + Scripts.ownScriptFor(rest) + rest;
        return new View.Content(html, document.title(), assets.settings().toJson());
    }

    private void findEdits() {
        document.getAllElements().stream().filter(Page::isWritten).forEach(this::visit);
    }

    private String edited(int from, int to) {
        StringBuilder text = new StringBuilder();
        int position = from;
        for (Map.Entry<Integer, Edit> edit : edits.subMap(from, to).entrySet()) {
            text.append(source.text(), position, edit.getKey())
                    .append(edit.getValue().text());
            position = edit.getValue().end();
        }
        return text.append(source.text(), position, to).toString();
    }

    private void visit(Element element) {
        switch (element.normalName()) {
            case "script" -> script(element);
            case "style" -> style(element);
            case "link" -> link(element);
            case "meta" -> {
                if (element.hasAttr("charset")) {
                    replaceTag(element, "");
                }
            }
            case "base", "object", "embed" ->
                placeOf(element).refuse("has a <" + element.normalName() + ">, which hosts block. Remove it.");
            default -> attributes(element);
        }
    }

    private void script(Element script) {
        if (script.tag().namespace().equals(Parser.NamespaceSvg)) {
            checkScriptOfDrawing(script);
        }
        if (!script.hasAttr("src")) {
            scripts.check(script, contents(script), placeOfContents(script));
            return;
        }
        assets.text(new Address(script.attr("src")), placeOf(script, "src")).ifPresent(file -> {
            scripts.check(script, file.text(), file.start());
            replaceWhole(script, Scripts.inline(script, file.text()));
        });
    }

    private void checkScriptOfDrawing(Element script) {
        for (String key : HREF.stream().filter(script::hasAttr).toList()) {
            Address address = new Address(script.attr(key));
            Place place = placeOf(script, key);
            if (assets.isLocal(address, place)) {
                place.refuse("loads " + address
                        + ", which cannot be inlined there. Load it with a <script src> outside the <svg>.");
            }
        }
        // Browsers allow it, but jsoup takes what follows for the script's text, and that would go unchecked.
        if (closesItself(script)) {
            placeOf(script).refuse("has a <script/> in an <svg>. Write it with an end tag, as <script></script>.");
        }
    }

    private void style(Element style) {
        String css = contents(style);
        List<String> sheets = styles.sheets(css, placeOfContents(style));
        if (!sheets.equals(List.of(css))) {
            replaceWhole(style, styleElements(style, sheets));
        }
    }

    private void link(Element link) {
        List<String> relations =
                List.of(link.attr("rel").toLowerCase(Locale.ROOT).split("\\s+", -1));
        Address address = new Address(link.attr("href"));
        Place place = placeOf(link, "href");
        if (relations.contains("stylesheet")) {
            assets.text(address, place).ifPresent(file -> {
                Element style = link.shallowClone();
                List.of("rel", "href", "integrity", "crossorigin").forEach(style::removeAttr);
                if (relations.contains("alternate") || link.hasAttr("disabled")) {
                    style.attr("media", "not all");
                }
                replaceTag(link, styleElements(style, styles.sheets(file.text(), file.start())));
            });
        } else if (address.isLocal()) {
            // A frame shows no icon, and what is in the page needs no loading ahead.
            replaceTag(link, "");
        } else if (relations.contains("preload") || relations.contains("modulepreload")) {
            (link.attr("as").equals("fetch") ? assets.settings().connections : assets.settings().resources)
                    .whyBlocked(address)
                    .ifPresent(place::refuse);
        }
    }

    private static String styleElements(Element like, List<String> sheets) {
        return sheets.stream()
                .map(sheet -> "<style" + like.attributes().html() + ">" + sheet + "</style>")
                .collect(joining());
    }

    private void attributes(Element element) {
        Element changed = element.shallowClone();
        for (Attribute attribute : element.attributes()) {
            inlined(element, attribute.getKey(), attribute.getValue())
                    .filter(value -> !value.equals(attribute.getValue()))
                    .ifPresent(value -> changed.attributes().put(attribute.getKey(), value));
        }
        if (!changed.attributes().html().equals(element.attributes().html())) {
            replaceTag(
                    element,
                    "<" + element.tagName() + changed.attributes().html() + (closesItself(element) ? " />" : ">"));
        }
    }

    private Optional<String> inlined(Element element, String key, String value) {
        String name = key.toLowerCase(Locale.ROOT);
        if (name.equals("style")) {
            return Optional.of(styles.declarations(value, placeOf(element, key)));
        }
        if (MEDIA.getOrDefault(element.normalName(), List.of()).contains(name)) {
            return name.equals("srcset")
                    ? Optional.of(assets.sourceSet(value, placeOf(element, key)))
                    : assets.media(value, placeOf(element, key));
        }
        if (element.nameIs("iframe") && name.equals("srcdoc")) {
            Page framed = new Page(new ViewFiles.Text(value, placeOf(element, key)), assets.files(), assets.settings());
            framed.findEdits();
            return Optional.of(framed.edited(0, value.length()));
        }
        boolean isFrame = element.nameIs("iframe") && name.equals("src");
        if (isFrame || (element.nameIs("use") && HREF.contains(name))) {
            checkDocument(new Address(value), isFrame, placeOf(element, key));
        }
        return Optional.empty();
    }

    /** Browsers take neither a frame nor a part of a drawing from a {@code data:} URI under a host's policy. */
    private void checkDocument(Address address, boolean isFrame, Place place) {
        if (address.isWithinPage() || address.scheme().equals("about")) {
            return;
        }
        if (isFrame && !address.isLocal()) {
            assets.settings().frames.whyBlocked(address).ifPresent(place::refuse);
        } else {
            place.refuse("loads " + address + ", which cannot be inlined there. Put its markup in the view itself.");
        }
    }

    /** Whether it has a tag in the file, as against being implied by the parser. */
    private static boolean isWritten(Node node) {
        Range range = node.sourceRange();
        return range.isTracked() && range.endPos() > range.startPos();
    }

    private boolean closesItself(Element element) {
        return source.text().startsWith("/>", element.sourceRange().endPos() - 2);
    }

    private void replaceTag(Element element, String text) {
        edits.put(
                element.sourceRange().startPos(), new Edit(element.sourceRange().endPos(), text));
    }

    private void replaceWhole(Element element, String text) {
        if (!source.text().startsWith("</", endOfContents(element))) {
            placeOf(element)
                    .refuse("has a <" + element.normalName() + "> without an end tag, which HTML needs. Add </"
                            + element.normalName() + ">.");
        } else {
            edits.put(
                    element.sourceRange().startPos(),
                    new Edit(element.endSourceRange().endPos(), text));
        }
    }

    private String contents(Element element) {
        return source.text().substring(element.sourceRange().endPos(), endOfContents(element));
    }

    /** For a script or a style, the range that jsoup gives the end tag begins at the start tag. */
    private static int endOfContents(Element element) {
        Node last = element.lastChild();
        return (last == null ? element : last).sourceRange().endPos();
    }

    private Place placeOf(Element element) {
        return placeOf(element.sourceRange().start());
    }

    private Place placeOf(Element element, String attribute) {
        Range name = element.attributes().sourceRange(attribute).nameRange();
        return name.isTracked() ? placeOf(name.start()) : placeOf(element);
    }

    private Place placeOfContents(Element element) {
        return placeOf(element.sourceRange().end());
    }

    private Place placeOf(Range.Position position) {
        Place start = source.start();
        return new Place(start.file(), start.line() + position.lineNumber() - 1, start.report());
    }
}
