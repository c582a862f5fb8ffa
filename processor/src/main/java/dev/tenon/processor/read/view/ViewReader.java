package dev.tenon.processor.read.view;

import dev.tenon.processor.model.Feature;
import dev.tenon.processor.model.View;
import dev.tenon.processor.read.files.ProjectRoot;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.source.Reading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Reads the views that a server's tools name. */
public final class ViewReader {
    private final Reading reading;
    private final Set<String> watched = new TreeSet<>();

    /** By path, so that a view which tools share is read, and its mistakes reported, once. */
    private final Map<String, Optional<View.Content>> pages = new HashMap<>();

    public ViewReader(Reading reading) {
        this.reading = reading;
    }

    /** Each tool gets a resource of its own, which can then follow that tool's visibility and scopes. */
    public List<View> read(String serverName, List<Feature.Tool> tools) {
        List<View> views = new ArrayList<>();
        for (Feature.Tool tool : tools) {
            View.Use use = tool.view();
            if (!use.path().isEmpty()) {
                pages.computeIfAbsent(use.path(), any -> readPage(use))
                        .ifPresent(content -> views.add(
                                new View("ui://" + serverName + "/" + tool.name() + ".html", tool.name(), content)));
            }
        }
        return views;
    }

    /** Where the files were read, relative to the project. */
    public Set<String> watched() {
        return watched;
    }

    private Optional<View.Content> readPage(View.Use use) {
        if (!use.path().toLowerCase(Locale.ROOT).matches(".*\\.html?")) {
            reading.report(
                    Rule.BAD_VIEW,
                    use.site(),
                    "The view " + use.path() + " is not an HTML file. Give a path such as views/chart.html.");
            return Optional.empty();
        }
        return ProjectRoot.resolve("", use.path(), Rule.BAD_VIEW, use.site(), reading)
                .flatMap(root -> {
                    ViewFiles files = new ViewFiles(
                            root,
                            use.site(),
                            reading.report(),
                            reading.compilation().inputs());
                    Optional<View.Content> content = files.page(use.path()).map(page -> new Page(page, files).read());
                    watched.addAll(files.watched());
                    return content;
                });
    }
}
