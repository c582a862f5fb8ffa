package library;

import dev.tenon.ObjectSource;
import dev.tenon.Server;
import dev.tenon.spi.ServerBuilder;
import dev.tenon.spi.handler.Instance;
import java.util.List;
import java.util.function.Supplier;
import javax.annotation.processing.Generated;
import library.loans.LibraryMcpLoansHandlers;
import library.loans.Loans;

/**
 * The MCP server that {@link Library} declares.
 */
@Generated("dev.tenon.processor.McpProcessor")
public final class LibraryMcp {
    private LibraryMcp() {
    }

    /**
     * Runs the command line, which serves when there are no arguments.
     */
    public static void main(String[] args) {
        builder().build().run(args);
    }

    /**
     * Returns a builder, to supply the server's objects and settings.
     */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Collects the server's objects and settings.
     */
    public static final class Builder extends ServerBuilder<Builder> {
        private Instance<Library> library = LibraryMcpHandlers.defaultInstance();

        private Instance<Loans> loans = LibraryMcpLoansHandlers.defaultInstance();

        /**
         * For a framework that loads it as a service.
         */
        public Builder() {
            super("library");
        }

        /**
         * Serves this object. Tenon never closes it.
         */
        public Builder library(Library instance) {
            this.library = Instance.given(instance);
            return this;
        }

        /**
         * Gets the object at first use, and closes it with the server.
         */
        public Builder library(Supplier<? extends Library> supplier) {
            this.library = Instance.lazy(supplier::get);
            return this;
        }

        /**
         * Serves this object. Tenon never closes it.
         */
        public Builder loans(Loans instance) {
            this.loans = Instance.given(instance);
            return this;
        }

        /**
         * Gets the object at first use, and closes it with the server.
         */
        public Builder loans(Supplier<? extends Loans> supplier) {
            this.loans = Instance.lazy(supplier::get);
            return this;
        }

        @Override
        public Builder objectsFrom(ObjectSource source) {
            this.library = Instance.from(source, Library.class);
            this.loans = Instance.from(source, Loans.class);
            return this;
        }

        @Override
        public Server build() {
            return assemble(LibraryMcpCatalog.index(), LibraryMcpCatalog.schemas(), List.of(
                    new LibraryMcpHandlers(Instance.forNewServer(library, "library")),
                    new LibraryMcpLoansHandlers(Instance.forNewServer(loans, "loans"))));
        }
    }
}
