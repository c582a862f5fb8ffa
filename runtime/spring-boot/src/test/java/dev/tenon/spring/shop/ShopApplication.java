package dev.tenon.spring.shop;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.tenon.Interceptor;
import dev.tenon.ToolException;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Instant;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Profile;
import org.springframework.core.annotation.Order;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.web.SecurityFilterChain;

/** An application with Security, JPA, validation and Actuator, which says nothing of {@code /mcp}. */
@SpringBootApplication
@EnableMethodSecurity
public class ShopApplication {
    @JsonIgnoreProperties("secret")
    interface WithoutSecret {}

    @Bean
    SecurityFilterChain security(HttpSecurity http) throws Exception {
        return http.authorizeHttpRequests(requests -> requests.requestMatchers("/actuator/**")
                        .permitAll()
                        .anyRequest()
                        .authenticated())
                .httpBasic(Customizer.withDefaults())
                .oauth2ResourceServer(tokens -> tokens.jwt(Customizer.withDefaults()))
                .build();
    }

    @Bean
    UserDetailsService users() {
        return name -> User.withUsername(name)
                .password("{noop}pw")
                .roles(name.toUpperCase(Locale.ROOT))
                .build();
    }

    /** A token is its scopes, joined by dots. */
    @Bean
    JwtDecoder tokens() {
        return token -> Jwt.withTokenValue(token)
                .header("alg", "none")
                .subject("robot")
                .claim("scope", token.replace('.', ' '))
                .claim("team", "blue")
                .expiresAt(Instant.now().plusSeconds(600))
                .build();
    }

    @Bean
    com.fasterxml.jackson.databind.Module jackson2MixIns() {
        return new com.fasterxml.jackson.databind.module.SimpleModule()
                .setMixInAnnotation(Shop.Account.class, WithoutSecret.class);
    }

    @Bean
    tools.jackson.databind.JacksonModule jackson3MixIns() {
        return new tools.jackson.databind.module.SimpleModule()
                .setMixInAnnotation(Shop.Account.class, WithoutSecret.class);
    }

    /** Sets a header on its way out, as Spring Security does, but first lets the call's thread try to answer. */
    @Bean
    Filter lingering(ObjectProvider<Shop> shop) {
        return (request, response, chain) -> {
            chain.doFilter(request, response);
            if (((HttpServletRequest) request).getHeader("X-Linger") != null) {
                shop.getObject().filtersReturning().release();
                for (int look = 0; look < 30 && !response.isCommitted(); look++) {
                    LockSupport.parkNanos(10_000_000);
                }
                ((HttpServletResponse) response).setHeader("X-Late", "yes");
            }
        };
    }

    @Bean
    @Profile("!unintercepted")
    @Order(2)
    Interceptor inner() {
        return call -> {
            if (call.context().header("X-Refuse").isPresent()) {
                throw new ToolException("inner refused");
            }
            call.proceed();
        };
    }

    @Bean
    @Profile("!unintercepted")
    @Order(1)
    Interceptor outer() {
        return call -> {
            if (call.proceed().failure() instanceof ToolException refused) {
                throw new ToolException("outer saw that " + refused.getMessage());
            }
        };
    }
}
