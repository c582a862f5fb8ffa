package dev.tenon.processor.read.files;

import static java.util.stream.Collectors.joining;

import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A markdown text, as commonmark-java parses it. */
public record Markdown(Node document) {
    /** Without HTML blocks, since prompts put tags such as {@code <task>} around ordinary prose and fences. */
    private static final Parser PARSER = Parser.builder()
            // They are tried in this order.
            .enabledBlockTypes(new LinkedHashSet<>(List.of(
                    BlockQuote.class,
                    Heading.class,
                    FencedCodeBlock.class,
                    ThematicBreak.class,
                    ListBlock.class,
                    IndentedCodeBlock.class)))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();

    private static final Pattern COMMENT = Pattern.compile("(?s)<!--.*?-->");

    public static Markdown parse(String text) {
        return new Markdown(PARSER.parse(text));
    }

    /** Parses only what a reader sees. Lines keep their numbers. */
    public static Markdown withoutComments(String text) {
        return parse(COMMENT.matcher(text).replaceAll(comment -> comment.group().replaceAll("[^\n]", "")));
    }

    /** The nodes of a kind, in the order of the text. */
    public <N extends Node> Stream<N> all(Class<N> kind) {
        return descendants(document).filter(kind::isInstance).map(kind::cast);
    }

    /** The positions in the text that nodes of these kinds cover. */
    public BitSet positionsOf(Set<Class<?>> kinds) {
        BitSet positions = new BitSet();
        descendants(document)
                .filter(node -> kinds.contains(node.getClass()))
                .flatMap(node -> node.getSourceSpans().stream())
                .forEach(span -> positions.set(span.getInputIndex(), span.getInputIndex() + span.getLength()));
        return positions;
    }

    /** The line on which a node begins, counted from 0. */
    public static int lineOf(Node node) {
        List<SourceSpan> spans = node.getSourceSpans();
        return spans.isEmpty() ? 0 : spans.get(0).getLineIndex();
    }

    /** A node's words on one line, without markup or images. */
    public static String textOf(Node node) {
        return descendants(node)
                .filter(each -> !(each.getParent() instanceof Image))
                .map(each -> each instanceof Text text
                        ? text.getLiteral()
                        : each instanceof Code code
                                ? code.getLiteral()
                                : each instanceof SoftLineBreak || each instanceof HardLineBreak ? " " : "")
                .collect(joining())
                .replaceAll("\\h+", " ")
                .strip();
    }

    private static Stream<Node> descendants(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext)
                .flatMap(child -> Stream.concat(Stream.of(child), descendants(child)));
    }
}
