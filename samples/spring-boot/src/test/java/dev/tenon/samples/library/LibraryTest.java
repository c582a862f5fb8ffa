package dev.tenon.samples.library;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.Caller;
import dev.tenon.Server;
import dev.tenon.testing.TestClient;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest(properties = {"READER_PASSWORD=r", "LIBRARIAN_PASSWORD=l"})
class LibraryTest {
    private final TestClient reader;

    LibraryTest(@Autowired Server server) {
        reader = TestClient.builder().caller(Caller.of("reader")).connect(server);
    }

    @Test
    void findsBooksWithTheirSubjects() {
        List<Book> found =
                reader.call("findBooks", Map.of("authorName", "darwin")).asList(Book.class);

        assertEquals(List.of("science"), found.get(0).getSubjects());
    }

    @Test
    void aReaderCannotLend() {
        String error = reader.call("lendBook", Map.of("bookId", 1, "startDate", "2027-03-01"))
                .error();

        assertTrue(error.startsWith("Access denied"), error);
    }
}
