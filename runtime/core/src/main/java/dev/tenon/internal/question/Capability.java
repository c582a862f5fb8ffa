package dev.tenon.internal.question;

import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import java.util.Locale;
import java.util.Map;

/** The kinds of question that a client may be able to answer. */
public enum Capability {
    ELICITATION("ask the user a question"),
    SAMPLING("use the client's model"),
    ROOTS("know the client's roots");

    private final String purpose;

    Capability(String purpose) {
        this.purpose = purpose;
    }

    @SuppressWarnings("deprecation") // Clients still offer roots and sampling.
    public boolean isDeclaredBy(McpRequestContext request) {
        McpSchema.ClientCapabilities declared = request.clientCapabilities();
        return switch (this) {
            case ELICITATION -> declared.supportsElicitationForm();
            case SAMPLING -> declared.supportsSampling();
            case ROOTS -> declared.supportsRoots();
        };
    }

    McpException missing() {
        String name = name().toLowerCase(Locale.ROOT);
        return new McpException(
                ErrorCodes.MISSING_REQUIRED_CLIENT_CAPABILITY,
                "This call needs to " + purpose + ", but the client does not offer " + name,
                Map.of("requiredCapabilities", Map.of(name, Map.of())));
    }
}
