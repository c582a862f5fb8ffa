package dev.tenon.spring.internal;

import dev.tenon.Extension;
import dev.tenon.Interceptor;
import dev.tenon.Server;
import dev.tenon.ServerSettings;
import dev.tenon.Visibility;
import dev.tenon.spi.ServerBuilder;
import dev.tenon.spi.server.ServerOwner;
import dev.tenon.spring.ServerCustomizer;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.event.ContextClosedEvent;
import tools.jackson.databind.json.JsonMapper;

/** Builds the server that the processor wrote, from the context's beans, and closes it with the context. */
@AutoConfiguration
@ConditionalOnProperty(name = "tenon.enabled", matchIfMissing = true)
@EnableConfigurationProperties(TenonProperties.class)
@Import({
    EndpointConfiguration.class,
    HealthConfiguration.class,
    LibrariesConfiguration.class,
    SecurityConfiguration.class,
    TasksConfiguration.class
})
class TenonAutoConfiguration {
    @Bean
    static BeanFactoryPostProcessor tenonClassProxies(ApplicationContext context) {
        return beans -> ContextObjects.requireClassProxies(
                GeneratedServers.find(context.getEnvironment().getProperty("tenon.server"), context.getClassLoader()),
                beans);
    }

    @Bean
    ContextObjects tenonObjects(ConfigurableListableBeanFactory beans) {
        return new ContextObjects(beans);
    }

    @Bean
    Server tenonServer(TenonProperties properties, ContextObjects objects, ApplicationContext context) {
        ServerBuilder<?> builder = GeneratedServers.find(properties.server(), context.getClassLoader());
        builder.objectsFrom(objects).with(registry -> registry.add(ServerOwner.class, ServerOwner.CONTAINER));
        builder.settings(ServerSettings.DEFAULTS.withEnvironment(
                PropertyVariables.of(properties, context.getEnvironment()).variables()));
        if (properties.useApplicationMapper()) {
            ApplicationMappers.choose(JsonMapper.class, any -> true, "jsonMapper", context)
                    .ifPresent(builder::mapper);
        }
        context.getBeanProvider(Interceptor.class).orderedStream().forEach(builder::intercept);
        context.getBeanProvider(Visibility.class).orderedStream().forEach(builder::visibleIf);
        context.getBeanProvider(Extension.class).orderedStream().forEach(builder::with);
        context.getBeanProvider(ServerCustomizer.class).orderedStream().forEach(each -> each.customize(builder));
        return builder.build();
    }

    /** The container's graceful shutdown comes next, and would wait for every client that is listening. */
    @Bean
    ApplicationListener<ContextClosedEvent> tenonShutdown(Server server, ApplicationContext context) {
        return event -> {
            // A child context, such as Actuator's, passes its events up.
            if (event.getApplicationContext().equals(context)) {
                server.close();
            }
        };
    }
}
