package dev.tenon.spi.transport;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LineReaderTest {
    private static final int LIMIT = 100_000;

    private static LineReader reader(String text) {
        return new LineReader(new ByteArrayInputStream(text.getBytes(UTF_8)), LIMIT);
    }

    /** Returns each line, and for one over the limit the id that was found in it. */
    private static List<String> lines(LineReader reader) throws IOException {
        List<String> lines = new ArrayList<>();
        for (LineReader.Line line = reader.next(); line != null; line = reader.next()) {
            lines.add(
                    line instanceof LineReader.Oversize oversize
                            ? "oversize "
                                    + IncomingMessage.oversize(oversize.scanned())
                                            .faultyId()
                            : UTF_8.decode(((LineReader.Whole) line).bytes()).toString());
        }
        return lines;
    }

    @Test
    void lastLineNeedsNoNewline() throws IOException {
        assertThat(lines(reader("a\nb"))).containsExactly("a", "b").inOrder();
    }

    @Test
    void blankLinesAreSkipped() throws IOException {
        assertThat(lines(reader("\n\r\n \t\n\uFEFF\r\na\n\n"))).containsExactly("a");
    }

    @Test
    void byteOrderMarkAndCarriageReturnAreCut() throws IOException {
        assertThat(lines(reader("\uFEFFa\r\n\uFEFFb\r\n"))).containsExactly("a", "b");
    }

    @Test
    void onlyANewlineEndsALine() throws IOException {
        assertThat(lines(reader("a\rb\u2028c\n"))).containsExactly("a\rb\u2028c");
    }

    @Test
    void lineMayArriveAByteAtATime() throws IOException {
        InputStream trickle = new ByteArrayInputStream("é😀\r\nb\n".getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] buffer, int offset, int length) {
                return super.read(buffer, offset, 1);
            }
        };

        assertThat(lines(new LineReader(trickle, LIMIT)))
                .containsExactly("é😀", "b")
                .inOrder();
    }

    @Test
    void limitDoesNotCountTheMarkOrTheLineEnding() throws IOException {
        String longest = "x".repeat(LIMIT);

        assertThat(lines(reader("\uFEFF" + longest + "\r\nb")))
                .containsExactly(longest, "b")
                .inOrder();
    }

    @Test
    void oneByteMoreIsOversize() throws IOException {
        assertThat(lines(reader("x".repeat(LIMIT + 1) + "\nb")))
                .containsExactly("oversize null", "b")
                .inOrder();
    }

    @Test
    void idIsFoundAtTheEndOfAnOversizeLine() throws IOException {
        String line =
                "{\"method\":\"m\",\"params\":{\"id\":0,\"text\":\"" + "}\\\"\\\\".repeat(LIMIT) + "\"},\"id\":\"e\"}";

        assertThat(lines(reader(line + "\nb")))
                .containsExactly("oversize e", "b")
                .inOrder();
    }

    @Test
    void oversizeResponseHasNoIdToAnswer() throws IOException {
        assertThat(lines(reader("{\"id\":1,\"result\":{\"text\":\"" + "x".repeat(LIMIT) + "\"}}")))
                .containsExactly("oversize null");
    }
}
