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

    private static final String SPRING_AI_CLIENT =
            "org.springframework.ai.mcp.client.common.autoconfigure.McpClientAutoConfiguration";
    private static final String SINCE_SPRING_AI_2 = "org.springframework.ai.mcp.customizer.McpClientCustomizer";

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
        if (hasOldSpringAiClient(context)) {
            throw new UsageException("""
                    Spring AI 1's MCP client fails on the newer MCP Java SDK that Tenon needs. Move to Spring AI 2, or \
                    remove spring-ai-starter-mcp-client, or set spring.ai.mcp.client.enabled=false.""");
        }
        // The class lies in another package in each version of Spring Boot.
        if (context.getClass().getSimpleName().contains("Reactive")) {
            throw new UsageException("""
                    Tenon's starter serves from a servlet container, and this application runs on WebFlux. Add \
                    spring-boot-starter-web, or set tenon.enabled=false.""");
        }
        if (!has("jakarta.servlet.Servlet", context)) {
            throw new UsageException("""
                    Tenon's starter serves from a servlet container, and this application has none. Add \
                    spring-boot-starter-web, or set tenon.enabled=false.""");
        }
    }

    /** It would start, and throw a NoSuchMethodError when it lists another server's tools. */
    private static boolean hasOldSpringAiClient(ConfigurableApplicationContext context) {
        return has(SPRING_AI_CLIENT, context)
                && !has(SINCE_SPRING_AI_2, context)
                && context.getEnvironment().getProperty("spring.ai.mcp.client.enabled", Boolean.class, true);
    }

    private static boolean has(String className, ConfigurableApplicationContext context) {
        return requireNonNull(context.getClassLoader()).getResource(className.replace('.', '/') + ".class") != null;
    }
}
