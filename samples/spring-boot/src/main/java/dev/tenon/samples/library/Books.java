package dev.tenon.samples.library;

import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Lock;

/** The table of books. */
interface Books extends JpaRepository<Book, Long> {
    List<Book> findByAuthorContainingIgnoreCaseAndFirstPublishedGreaterThanEqualOrderById(String author, int year);

    /** Locks the row, so that a copy is never lent twice. */
    @Lock(LockModeType.PESSIMISTIC_WRITE)
    Optional<Book> findLockedById(long id);
}
