package dev.tenon.samples.library;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.security.web.SecurityFilterChain;

/** Two users who sign in by HTTP Basic. Nothing here is particular to MCP. */
@Configuration
@EnableMethodSecurity
class Security {
    @Bean
    SecurityFilterChain signIn(HttpSecurity http) throws Exception {
        return http.authorizeHttpRequests(requests -> requests.requestMatchers("/actuator/health")
                        .permitAll()
                        .anyRequest()
                        .authenticated())
                .httpBasic(Customizer.withDefaults())
                .build();
    }

    @Bean
    UserDetailsService users(
            @Value("${READER_PASSWORD}") String reader, @Value("${LIBRARIAN_PASSWORD}") String librarian) {
        // Plain text, since the passwords are only ever in memory.
        return new InMemoryUserDetailsManager(
                User.withUsername("reader").password("{noop}" + reader).build(),
                User.withUsername("librarian")
                        .password("{noop}" + librarian)
                        .roles("LIBRARIAN")
                        .build());
    }
}
