package dev.tenon.samples.library;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.annotation.ToolParam;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Has Spring AI's {@code @Tool}, so a chat client can use the same method. */
@Service
public class Lending {
    private static final int USUAL_WEEKS = 3;

    private final Books books;

    public record Loan(String bookTitle, LocalDate dueDate) {}

    Lending(Books books) {
        this.books = books;
    }

    @Tool(description = "Lends a book. Gives null if the library has no such book on its shelves.")
    @PreAuthorize("hasRole('LIBRARIAN')")
    @Transactional
    public @Nullable Loan lendBook(
            @ToolParam(description = "The id that findBooks gave") long bookId,
            @ToolParam(description = "The first day of the loan") LocalDate startDate) {
        Book book = books.findLockedById(bookId).orElse(null);
        if (book == null || book.isOnLoan()) {
            return null;
        }
        book.lend();
        return new Loan(book.getTitle(), startDate.plusWeeks(USUAL_WEEKS));
    }
}
