package dev.tenon.processor.read.skill;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.processor.read.files.FileReport;
import dev.tenon.processor.read.files.Markdown;
import dev.tenon.processor.report.Rule;
import dev.tenon.spi.text.Spelling;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;

/**
 * Checks the files and tools that a skill's markdown refers to.
 *
 * @param otherNames the server's names that are no tool's, such as those of arguments
 */
record SkillReferences(Set<String> toolNames, Set<String> otherNames) {
    /** It has a scheme or a host, or holds a placeholder for the model to fill in. */
    private static final Pattern NO_FILE =
            Pattern.compile("(?s)([A-Za-z][A-Za-z0-9+.-]*:|//).*|.*[{}<>$].*|(\\.{3,}|…)?");

    private static final Pattern CALL = Pattern.compile("([A-Za-z][\\w-]{2,63})(\\(.*\\))?");
    private static final Pattern USUAL_PATH =
            Pattern.compile("(?<![^\\s(\"'])(?:\\./)?((references|scripts|assets)/[\\w./-]*\\.\\w+)");
    private static final Pattern HTML_LINK = Pattern.compile("(?is)<(?:a|img)\\b.*?\\s(?:href|src)=([\"'])(.*?)\\1");

    /**
     * Checks one file.
     *
     * @param path its path within the skill
     * @param paths those of all the skill's files
     */
    void check(String text, String path, Set<String> paths, FileReport report) {
        Markdown markdown = Markdown.withoutComments(SkillFrontMatter.BLOCK
                .matcher(text)
                .replaceFirst(frontMatter -> frontMatter.group().replaceAll("[^\n]", "")));
        markdown.all(Node.class).forEach(node -> {
            int line = Markdown.lineOf(node) + 1;
            if (node instanceof Link link) {
                checkLink(link.getDestination(), path, paths, report, line);
            } else if (node instanceof Image image) {
                checkLink(image.getDestination(), path, paths, report, line);
            } else if (node instanceof Code code) {
                checkTool(code.getLiteral(), report, line);
                checkPaths(code.getLiteral(), paths, report, line);
            } else if (node instanceof Text words && !(node.getParent() instanceof Link)) {
                checkPaths(words.getLiteral(), paths, report, line);
            } else if (node instanceof HtmlInline tag) {
                HTML_LINK
                        .matcher(tag.getLiteral())
                        .results()
                        .forEach(link -> checkLink(link.group(2), path, paths, report, line));
            }
        });
    }

    /** The specification resolves a link against the skill's folder, and markdown against the file's. Either will do. */
    private static void checkLink(String written, String from, Set<String> paths, FileReport report, int line) {
        String target = decode(written.replaceFirst("[?#].*", ""));
        if (NO_FILE.matcher(target).matches()) {
            return;
        }
        List<String> inSkill = Stream.of(from.substring(0, from.lastIndexOf('/') + 1), "")
                .filter(base -> !target.startsWith("/"))
                .flatMap(base -> normalize(base + target).stream())
                .toList();
        if (inSkill.stream().anyMatch(each -> exists(each, paths))) {
            return;
        }
        // A template's links are meant for the place that it is copied to.
        Rule rule = from.startsWith("assets/") || from.contains("template") ? Rule.DOUBTFUL_SKILL : Rule.BAD_SKILL;
        if (inSkill.isEmpty()) {
            report.add(
                    rule,
                    line,
                    "links to " + written
                            + ", which is outside the skill's folder, where no host can read it. Copy the file into the folder, or link to a URL.");
        } else {
            String near = Spelling.suggestion(inSkill.get(0), paths);
            report.add(
                    rule,
                    line,
                    "links to " + written + ", which is missing, hidden or excluded."
                            + (near.isEmpty() ? " Add the file, or remove the link." : near));
        }
    }

    private void checkTool(String code, FileReport report, int line) {
        Matcher call = CALL.matcher(code);
        if (call.matches() && !toolNames.contains(call.group(1)) && !otherNames.contains(call.group(1))) {
            Spelling.nearest(call.group(1), toolNames)
                    .ifPresent(tool -> report.add(
                            Rule.MISSPELLED_TOOL,
                            line,
                            "names " + call.group(1) + ", which is no tool of this server. Did you mean " + tool
                                    + "?"));
        }
    }

    /** Among other words a path may be one of the user's project, so there it counts only if the skill has that folder. */
    private static void checkPaths(String text, Set<String> paths, FileReport report, int line) {
        USUAL_PATH
                .matcher(text)
                .results()
                .filter(path ->
                        !paths.contains(path.group(1)) && (path.group().equals(text) || exists(path.group(2), paths)))
                .forEach(path -> report.add(
                        Rule.DOUBTFUL_SKILL,
                        line,
                        "names " + path.group() + ", which the skill does not have."
                                + Spelling.suggestion(path.group(1), paths)));
    }

    private static boolean exists(String path, Set<String> paths) {
        return path.isEmpty() || paths.contains(path) || paths.stream().anyMatch(each -> each.startsWith(path + "/"));
    }

    /** Gives nothing for a path that leaves its folder. */
    private static Optional<String> normalize(String path) {
        Deque<String> segments = new ArrayDeque<>();
        for (String segment : path.split("/", -1)) {
            if (segment.equals("..") && segments.pollLast() == null) {
                return Optional.empty();
            }
            if (!segment.matches("\\.{0,2}")) {
                segments.add(segment);
            }
        }
        return Optional.of(String.join("/", segments));
    }

    private static String decode(String link) {
        return URLDecoder.decode(link.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }
}
