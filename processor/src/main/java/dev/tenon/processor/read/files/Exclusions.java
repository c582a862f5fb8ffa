package dev.tenon.processor.read.files;

import dev.tenon.processor.report.Report;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.PatternSyntaxException;

/** The patterns of {@code exclude}, which work as in {@code .gitignore}. */
public final class Exclusions {
    private final Map<String, PathMatcher> matchers = new LinkedHashMap<>();
    private final Set<String> used = new HashSet<>();
    private final Site site;
    private final Report report;

    public Exclusions(List<String> patterns, Site site, Report report) {
        this.site = site;
        this.report = report;
        for (String pattern : patterns) {
            // Without a slash a pattern holds at any depth. Java's ** needs a folder, where Git's may match none.
            String glob = pattern.replaceFirst("/+$", "");
            glob = (glob.contains("/") ? glob.replaceFirst("^\\.?/", "") : "**/" + glob).replace("**/", "{,**/}");
            try {
                matchers.put(pattern, FileSystems.getDefault().getPathMatcher("glob:" + glob));
            } catch (PatternSyntaxException e) {
                report.add(Rule.BAD_VALUE, site, "\"" + pattern + "\" is not a pattern: " + e.getDescription() + ".");
            }
        }
    }

    /** Takes a path below a folder. A pattern may also begin with that folder. */
    boolean excludes(Path folder, Path relative) {
        List<String> matching = matchers.entrySet().stream()
                .filter(each ->
                        each.getValue().matches(relative) || each.getValue().matches(folder.resolve(relative)))
                .map(Map.Entry::getKey)
                .toList();
        used.addAll(matching);
        return !matching.isEmpty();
    }

    /** A mistyped pattern would have the server give out what was meant to stay in. */
    public void reportUnused() {
        matchers.keySet().stream()
                .filter(pattern -> !used.contains(pattern))
                .forEach(pattern -> report.add(
                        Rule.UNUSED_EXCLUDE,
                        site,
                        "\"" + pattern + "\" leaves no file out. Correct it, or remove it."));
    }
}
