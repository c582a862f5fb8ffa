package dev.tenon.spring.internal;

import dev.tenon.spi.protocol.RequestObserver;
import dev.tenon.spring.ServerCustomizer;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.security.web.csrf.CsrfFilter;

/** Joins the server to Spring Security. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass({SecurityContextHolder.class, CsrfFilter.class})
class SecurityConfiguration {
    @Bean
    SecurityCallers tenonCallers(ObjectProvider<SecurityContextHolderStrategy> strategy) {
        return new SecurityCallers(() -> strategy.getIfUnique(SecurityContextHolder::getContextHolderStrategy));
    }

    /** As in a controller, the exception's own message is kept from the client. */
    @Bean
    @Order(Ordered.HIGHEST_PRECEDENCE)
    ServerCustomizer tenonSecurity(SecurityCallers callers) {
        return builder -> builder.with(registry -> registry.add(RequestObserver.class, callers))
                .mapException(
                        AccessDeniedException.class, denied -> "Access denied. The caller is not permitted to do this.")
                .mapException(
                        AuthenticationException.class, denied -> "Access denied. The caller must sign in to do this.");
    }

    /** No MCP client sends a CSRF token. The endpoint's own check of the origin keeps other sites' pages out. */
    @Bean
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    FilterRegistrationBean<Filter> tenonCsrfExemption(TenonProperties properties) {
        return EndpointConfiguration.first(properties, (request, response, chain) -> {
            CsrfFilter.skipRequest((HttpServletRequest) request);
            chain.doFilter(request, response);
        });
    }
}
