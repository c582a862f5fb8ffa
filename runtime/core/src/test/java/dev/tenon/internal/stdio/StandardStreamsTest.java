package dev.tenon.internal.stdio;

import static com.google.common.truth.Truth.assertThat;

import java.io.InputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class StandardStreamsTest {
    @Test
    void overlappingDiversionsRestoreTheStreamsWhenTheLastEnds() {
        PrintStream out = System.out;
        InputStream in = System.in;
        StandardStreams.Diversion first = StandardStreams.divert();
        StandardStreams.Diversion second = StandardStreams.divert();

        first.end();
        first.end();
        PrintStream meanwhile = System.out;
        second.end();

        assertThat(meanwhile).isNotSameInstanceAs(out);
        assertThat(System.out).isSameInstanceAs(out);
        assertThat(System.in).isSameInstanceAs(in);
    }
}
