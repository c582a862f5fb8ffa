package dev.tenon.spring.internal;

import dev.tenon.Server;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.limits.CallCounts;
import dev.tenon.spi.server.ServerRuntime;
import java.util.Map;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Reports the server to Actuator as {@code mcp}. It is down only while abandoned calls hold every slot. */
@Configuration(proxyBeanMethods = false)
class HealthConfiguration {
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(HealthIndicator.class)
    static class ForBoot4 {
        @Bean
        @ConditionalOnEnabledHealthIndicator("mcp")
        HealthIndicator mcpHealthIndicator(Server server) {
            return () -> Health.status(statusOf(server))
                    .withDetails(detailsOf(server))
                    .build();
        }
    }

    /** The same classes lie in other packages there. */
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator.class)
    static class ForBoot3 {
        @Bean
        @org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator("mcp")
        org.springframework.boot.actuate.health.HealthIndicator mcpHealthIndicator(Server server) {
            return () -> org.springframework.boot.actuate.health.Health.status(statusOf(server))
                    .withDetails(detailsOf(server))
                    .build();
        }
    }

    private static String statusOf(Server server) {
        return server.unwrap(ServerRuntime.class).callCounts().stuck() ? "DOWN" : "UP";
    }

    private static Map<String, Object> detailsOf(Server server) {
        ServerRuntime runtime = server.unwrap(ServerRuntime.class);
        CallCounts calls = runtime.callCounts();
        return new JsonObject()
                .set("server", runtime.info().name())
                .set("running", calls.running())
                .set("queued", calls.queued())
                .set("waiting", calls.waiting())
                .set("abandoned", calls.abandoned());
    }
}
