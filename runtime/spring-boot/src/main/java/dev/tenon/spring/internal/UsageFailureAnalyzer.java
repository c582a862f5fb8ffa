package dev.tenon.spring.internal;

import static java.util.Objects.requireNonNull;

import dev.tenon.spi.settings.UsageException;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Has Spring Boot print a mistake in the set-up as a message, without a stack trace. */
final class UsageFailureAnalyzer extends AbstractFailureAnalyzer<UsageException> {
    @Override
    protected FailureAnalysis analyze(Throwable rootFailure, UsageException cause) {
        String message = requireNonNull(cause.getMessage());
        return new FailureAnalysis(
                message,
                message.contains("MCP_") && !message.contains("tenon.")
                        ? "Each variable is also a property: MCP_STATE_KEY is tenon.state-key, and MCP_OAUTH_ISSUER is tenon.oauth.issuer."
                        : null,
                cause);
    }
}
