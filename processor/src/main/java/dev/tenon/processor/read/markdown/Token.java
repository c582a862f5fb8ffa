package dev.tenon.processor.read.markdown;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import dev.tenon.processor.read.files.Markdown;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.IndentedCodeBlock;

/**
 * Something in a prompt's text that may be a placeholder.
 *
 * @param name what it names, if anything
 * @param suffix what follows the name: an index, or a hint or default with the character before it
 */
record Token(Kind kind, String written, String name, String suffix, int start, int line, Place place) {
    private static final String IDENTIFIER = "[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*";

    /** VS Code's variables for what the user has open, with their descriptions. */
    static final Map<String, String> EDITOR_VARIABLES = Map.ofEntries(
            entry("file", "The path of the file to work on"),
            entry("relativeFile", "The file's path within the workspace"),
            entry("fileBasename", "The file's name"),
            entry("fileBasenameNoExtension", "The file's name without its extension"),
            entry("fileExtname", "The file's extension"),
            entry("fileDirname", "The path of the file's folder"),
            entry("fileDirnameBasename", "The name of the file's folder"),
            entry("relativeFileDirname", "The path of the file's folder within the workspace"),
            entry("fileWorkspaceFolder", "The path of the workspace's folder"),
            entry("lineNumber", "The number of the line to work on"),
            entry("selection", "The text to work on"),
            entry("selectedText", "The text to work on"),
            entry("workspaceFolder", "The path of the workspace's folder"),
            entry("workspaceFolderBasename", "The name of the workspace's folder"));

    /** Each pattern has two groups: the name and the suffix. */
    enum Kind {
        ESCAPE("\\\\\\{\\{()()"),
        TOOL("(?<!\\$)\\{\\{ *tool:([^{}\\n]*)}}()"),
        BRACES("(?<!\\$)\\{\\{(" + IDENTIFIER + ")}}()"),
        SPACED_BRACES("(?<!\\$)\\{\\{( +" + IDENTIFIER + " *|" + IDENTIFIER + " +)}}()"),
        /** A default may hold a variable, with braces of its own. */
        INPUT("\\$\\{input:([^:|}\\n]*)((?:[^}\\n]*?\\$\\{\\w+})*[^}\\n]*)}"),
        EDITOR_VARIABLE("\\$\\{(" + String.join("|", EDITOR_VARIABLES.keySet()) + ")}()"),
        POSITION("\\$(\\d)(?![\\d.,]?\\d)()"),
        /** Chinese, Japanese and Korean go on after a name without a space. */
        DOLLAR("\\$([A-Za-z_]\\w*+)(?![\\p{IsLatin}\\p{M}])((?:\\[\\d+])?)");

        private static final Pattern ANY =
                Pattern.compile(Stream.of(values()).map(kind -> kind.regex).collect(joining("|")));

        private final String regex;

        Kind(String regex) {
            this.regex = regex;
        }
    }

    enum Place {
        PROSE,
        CODE_SPAN,
        CODE_BLOCK
    }

    static List<Token> findAll(PromptText text) {
        Markdown markdown = Markdown.parse(text.body());
        BitSet spans = markdown.positionsOf(Set.of(Code.class));
        BitSet blocks = markdown.positionsOf(Set.of(FencedCodeBlock.class, IndentedCodeBlock.class));
        List<Token> tokens = new ArrayList<>();
        int line = text.firstLine();
        int counted = 0;
        for (Matcher found = Kind.ANY.matcher(text.body()); found.find(); counted = found.start()) {
            line += (int) text.body()
                    .substring(counted, found.start())
                    .chars()
                    .filter(c -> c == '\n')
                    .count();
            int kind = 0;
            while (found.group(2 * kind + 1) == null) {
                kind++;
            }
            tokens.add(new Token(
                    Kind.values()[kind],
                    found.group(),
                    found.group(2 * kind + 1).strip(),
                    found.group(2 * kind + 2),
                    found.start(),
                    line,
                    blocks.get(found.start())
                            ? Place.CODE_BLOCK
                            : spans.get(found.start()) ? Place.CODE_SPAN : Place.PROSE));
        }
        return tokens;
    }
}
