package library.loans;

import dev.tenon.McpTool;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

public final class Loans {
    sealed interface Delivery {}

    /** Collected at the desk. */
    record PickUp() implements Delivery {}

    record ByPost(String address) implements Delivery {}

    public static final class Request {
        /** How long to keep the book. */
        private @Nullable Duration term = Duration.ofDays(14);

        public void setTerm(Duration term) {
            this.term = term;
        }

        public @Nullable Duration getTerm() {
            return term;
        }
    }

    /** Lends a book. */
    @McpTool(destructive = false)
    CompletionStage<Delivery> lend(String isbn, Request request, Delivery delivery) {
        return CompletableFuture.completedFuture(delivery);
    }
}
