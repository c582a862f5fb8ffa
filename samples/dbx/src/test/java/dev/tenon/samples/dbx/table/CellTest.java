package dev.tenon.samples.dbx.table;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class CellTest {
    @Test
    void anyTextCanBeReadBackFromOneCell() {
        List<String> pieces = List.of("NULL", "|", "\\", "\"", "\n", "\r", "\t", " ", "\u2028", "\0", "$", "n", "😀");
        Random random = new Random(6);
        for (int round = 0; round < 5000; round++) {
            String text = random.ints(random.nextInt(5), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(joining());
            String markdown = Cell.of(text).markdown();
            assertThat(markdown).isNotEqualTo("NULL");
            assertThat(markdown).doesNotContainMatch("\\R|(?<!\\\\)(\\\\\\\\)*\\|");
            String cell = markdown.strip().replace("\\|", "|");
            assertThat(cell.startsWith("\"") ? JsonMapper.shared().readValue(cell, String.class) : cell)
                    .isEqualTo(text);
        }
    }

    @Test
    void aCutKeepsCharactersWhole() {
        assertThat(Cell.of("😀".repeat(2000)).markdown()).isEqualTo("😀".repeat(2000));
        assertThat(Cell.of("😀".repeat(2001)).markdown()).isEqualTo("😀".repeat(2000) + "… [cut from 2001 characters]");
    }
}
