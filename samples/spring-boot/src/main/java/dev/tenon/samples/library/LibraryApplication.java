package dev.tenon.samples.library;

import dev.tenon.McpServer;
import java.util.List;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Finds books in a library's catalogue, and lends them. */
@SpringBootApplication
@McpServer(
        name = "library",
        include = {Catalogue.class, Lending.class})
public class LibraryApplication {
    public static void main(String[] args) {
        SpringApplication.run(LibraryApplication.class, args);
    }

    @Bean
    ApplicationRunner stock(Books books) {
        return arguments -> books.saveAll(List.of(
                new Book("Emma", "Jane Austen", 1815, List.of("novel", "comedy")),
                new Book("Persuasion", "Jane Austen", 1817, List.of("novel")),
                new Book("On the Origin of Species", "Charles Darwin", 1859, List.of("science"))));
    }
}
