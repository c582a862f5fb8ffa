package dev.tenon.spring.internal;

import static java.util.Objects.requireNonNull;

import dev.tenon.spi.settings.UsageException;
import java.util.List;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;

/** Refuses a class path on which Tenon cannot serve, before the beans that would fail on it are made. */
final class ClassPathCheck implements ApplicationContextInitializer<ConfigurableApplicationContext> {
    /** Since Spring AI 1.1, and in 1.0. */
    private static final List<String> SPRING_AI_SERVERS = List.of(
            "org.springframework.ai.mcp.server.common.autoconfigure.McpServerAutoConfiguration",
            "org.springframework.ai.mcp.server.autoconfigure.McpServerAutoConfiguration");

    @Override
    public void initialize(ConfigurableApplicationContext context) {
        if (!context.getEnvironment().getProperty("tenon.enabled", Boolean.class, true)) {
            return;
        }
        if (SPRING_AI_SERVERS.stream().anyMatch(name -> has(name, context))) {
            throw new UsageException("""
                    Spring AI's MCP server starter must be removed: it and Tenon's starter would both serve the same tools. \
                    Remove spring-ai-starter-mcp-server, or its -webmvc or -webflux form. To keep the annotations, depend \
                    on spring-ai-model for @Tool, or on spring-ai-mcp-annotations for @McpTool.""");
        }
        if (!has("io.modelcontextprotocol.modern.server.McpServer", context)) {
            throw new UsageException("""
                    Another dependency has brought an older MCP Java SDK than Tenon needs. Set the version of \
                    io.modelcontextprotocol.sdk:mcp-core to the one that tenon-spring-boot-starter names.""");
        }
        // The class lies in another package in each version of Spring Boot.
        if (context.getClass().getSimpleName().contains("Reactive")) {
            throw new UsageException("""
                    Tenon's starter serves from a servlet container, and this application runs on WebFlux. Add \
                    spring-boot-starter-web, or set tenon.enabled=false.""");
        }
    }

    private static boolean has(String className, ConfigurableApplicationContext context) {
        return requireNonNull(context.getClassLoader()).getResource(className.replace('.', '/') + ".class") != null;
    }
}
