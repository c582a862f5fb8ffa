package dev.tenon.spring.internal;

import dev.tenon.Caller;
import dev.tenon.Extension;
import dev.tenon.Server;
import dev.tenon.http.Http;
import dev.tenon.http.auth.Authenticator;
import dev.tenon.http.auth.OAuth;
import dev.tenon.http.spi.ServletTransport;
import dev.tenon.spi.log.Logs;
import dev.tenon.spi.server.ServerRuntime;
import dev.tenon.spi.settings.Environment;
import dev.tenon.spi.settings.UsageException;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServlet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;

/** Mounts the server in the application's servlet container. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
class EndpointConfiguration {
    private static final String OAUTH_METADATA = "/.well-known/oauth-protected-resource/*";

    @Bean
    Extension tenonHttpSettings(TenonProperties properties, ApplicationContext context) {
        Http.Settings settings = Http.settings();
        Optional.ofNullable(properties.maxStreams()).ifPresent(settings::maxStreams);
        Optional.ofNullable(properties.idleTimeout()).ifPresent(settings::idleTimeout);
        authorize(settings, PropertyVariables.of(properties, context.getEnvironment()), context);
        return settings.build();
    }

    /** What was set up for Tenon comes before the application's own sign-in. */
    private static void authorize(Http.Settings settings, Environment variables, ApplicationContext context) {
        Optional<Authenticator> own =
                Optional.ofNullable(context.getBeanProvider(Authenticator.class).getIfAvailable());
        own.ifPresent(settings::authenticator);
        context.getBeanProvider(OAuth.class).ifAvailable(settings::oauth);
        if (own.isPresent() || variables.text("MCP_AUTH_TOKEN") != null || usesOAuth(variables, context)) {
            return;
        }
        boolean open = Boolean.parseBoolean(variables.text("MCP_ALLOW_UNAUTHENTICATED"));
        Optional<Caller> anonymous = Optional.of(Caller.ANONYMOUS.withScopes(variables.list("MCP_SCOPES")))
                .filter(any -> open);
        if (context.containsBean("springSecurityFilterChain")) {
            SecurityCallers callers = context.getBean(SecurityCallers.class);
            settings.authenticator(request -> callers.current().or(() -> anonymous));
        } else if (!open) {
            throw new UsageException("""
                    The MCP endpoint has no authorization, so anyone who can reach it could call every tool. Add Spring \
                    Security, or set tenon.auth-token (MCP_AUTH_TOKEN) or tenon.oauth.issuer. To serve it to everyone, set \
                    tenon.allow-unauthenticated=true.""");
        }
    }

    private static boolean usesOAuth(Environment variables, ApplicationContext context) {
        return variables.text("MCP_OAUTH_ISSUER") != null
                || context.getBeanProvider(OAuth.class).getIfAvailable() != null;
    }

    @Bean
    ServletRegistrationBean<HttpServlet> tenonServlet(
            Server server, TenonProperties properties, ApplicationContext context) {
        ServletRegistrationBean<HttpServlet> servlet =
                new ServletRegistrationBean<>(Http.servlet(server), properties.mapping());
        if (usesOAuth(server.unwrap(ServerRuntime.class).environment(), context)) {
            servlet.addUrlMappings(OAUTH_METADATA);
        }
        Logs.runtime().info("Serving MCP at {}", properties.path());
        return servlet;
    }

    /** Spring Security sets headers as its filters return, when a call's thread may be writing the response already. */
    @Bean
    FilterRegistrationBean<Filter> tenonOutermostFilter(TenonProperties properties) {
        return first(properties, (request, response, chain) -> {
            List<Runnable> afterFilters = new ArrayList<>();
            request.setAttribute(ServletTransport.AFTER_FILTERS_ATTRIBUTE, (Executor) afterFilters::add);
            try {
                chain.doFilter(request, response);
            } finally {
                afterFilters.forEach(Runnable::run);
            }
        });
    }

    /** Puts a filter of the endpoint's requests ahead of the application's. */
    static FilterRegistrationBean<Filter> first(TenonProperties properties, Filter filter) {
        FilterRegistrationBean<Filter> registration = new FilterRegistrationBean<>(filter);
        registration.addUrlPatterns(properties.mapping());
        registration.setOrder(Ordered.HIGHEST_PRECEDENCE);
        return registration;
    }
}
