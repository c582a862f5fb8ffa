package dev.tenon.spring.greeter;

import dev.tenon.McpContext;
import dev.tenon.McpServer;
import dev.tenon.McpTool;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.stereotype.Component;

/** The least that a server can be. */
@Component
@McpServer(name = "greeter")
public class Greeter {
    public record Greeting(String toWhom) {}

    /** Greets the caller. */
    @McpTool
    public Greeting greet(McpContext context) {
        return new Greeting(context.caller().id() + context.caller().scopes());
    }

    /** Needs a scope. */
    @McpTool
    @PreAuthorize("hasAuthority('SCOPE_wave')")
    public String wave() {
        return "waved";
    }

    /** Is a task. */
    @McpTool(task = true)
    public String greetLater() {
        return "later";
    }
}
