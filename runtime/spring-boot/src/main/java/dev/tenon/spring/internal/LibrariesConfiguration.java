package dev.tenon.spring.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.Extension;
import dev.tenon.InterceptedCall;
import dev.tenon.Interceptor;
import dev.tenon.spi.protocol.RequestObserver;
import dev.tenon.spring.ServerCustomizer;
import io.micrometer.observation.ObservationRegistry;
import jakarta.persistence.EntityManagerFactory;
import jakarta.validation.Validator;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.orm.jpa.EntityManagerHolder;

/** Hands the server the beans of the libraries that an application may have. */
@Configuration(proxyBeanMethods = false)
class LibrariesConfiguration {
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(ObjectMapper.class)
    static class WithJackson2 {
        @Bean
        @Order(Ordered.HIGHEST_PRECEDENCE)
        ServerCustomizer tenonJackson2(TenonProperties properties, ApplicationContext context) {
            return builder -> {
                if (properties.useApplicationMapper()) {
                    ApplicationMappers.choose(
                                    ObjectMapper.class,
                                    mapper -> JsonFactory.FORMAT_NAME_JSON.equals(
                                            mapper.getFactory().getFormatName()),
                                    "objectMapper",
                                    context)
                            .ifPresent(builder::setJackson2Mapper);
                }
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(Validator.class)
    static class WithValidation {
        @Bean
        @Order(Ordered.HIGHEST_PRECEDENCE)
        ServerCustomizer tenonValidator(ObjectProvider<Validator> validator) {
            return builder -> validator.ifUnique(builder::setValidator);
        }
    }

    /** On the same condition as Spring Boot keeps a persistence context open for a controller. */
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass({EntityManagerFactory.class, EntityManagerHolder.class})
    @ConditionalOnProperty(name = "spring.jpa.open-in-view", matchIfMissing = true)
    static class WithJpa {
        @Bean
        Extension tenonPersistenceContext(ObjectProvider<EntityManagerFactory> factory) {
            return registry -> {
                registry.add(RequestObserver.class, new OpenPersistenceContext(factory));
                // Under an interceptor a call waits for its stage on the thread that has the persistence context.
                registry.add(Interceptor.class, InterceptedCall::proceed);
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(ObservationRegistry.class)
    static class WithMicrometer {
        @Bean
        Extension tenonObservations(ObjectProvider<ObservationRegistry> observations) {
            return registry ->
                    observations.ifUnique(found -> registry.add(RequestObserver.class, new MicrometerObserver(found)));
        }
    }
}
