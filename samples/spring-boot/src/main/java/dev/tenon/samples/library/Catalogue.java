package dev.tenon.samples.library;

import static java.util.Objects.requireNonNullElse;

import io.modelcontextprotocol.spec.McpSchema.PromptMessage;
import io.modelcontextprotocol.spec.McpSchema.Role;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.annotation.McpArg;
import org.springframework.ai.mcp.annotation.McpPrompt;
import org.springframework.ai.mcp.annotation.McpResource;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpToolParam;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Has Spring AI's MCP annotations, and knows nothing of Tenon. */
@Service
@Transactional(readOnly = true)
class Catalogue {
    private final Books books;

    Catalogue(Books books) {
        this.books = books;
    }

    @McpTool(description = "Finds the books of an author.", annotations = @McpTool.McpAnnotations(readOnlyHint = true))
    public List<Book> findBooks(
            @McpToolParam(description = "A part of the author's name") String authorName,
            @McpToolParam(description = "Leaves out books that came out earlier", required = false) @Nullable
                    Integer fromYear) {
        return books.findByAuthorContainingIgnoreCaseAndFirstPublishedGreaterThanEqualOrderById(
                authorName, requireNonNullElse(fromYear, Integer.MIN_VALUE));
    }

    @McpResource(uri = "library://hours", description = "When the library is open.")
    public String openingHours() {
        return "Tuesday to Saturday, 10:00 to 18:00";
    }

    // The constructor is the one that every version of the SDK has.
    @SuppressWarnings("deprecation")
    @McpPrompt(description = "Asks what to read next.")
    public PromptMessage recommendBook(
            @McpArg(description = "An author you like", required = true) String likedAuthor) {
        return new PromptMessage(
                Role.USER,
                new TextContent("Use findBooks to recommend a book by " + likedAuthor + " that is not on loan."));
    }
}
