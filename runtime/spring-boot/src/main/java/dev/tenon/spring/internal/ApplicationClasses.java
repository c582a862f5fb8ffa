package dev.tenon.spring.internal;

import java.util.List;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.type.MethodMetadata;
import org.springframework.core.type.classreading.MetadataReader;

/** What the application's own packages declare. */
record ApplicationClasses(ConfigurableListableBeanFactory beans) {
    private List<String> packages() {
        return AutoConfigurationPackages.has(beans) ? AutoConfigurationPackages.get(beans) : List.of();
    }

    boolean contains(Class<?> type) {
        return packages().stream().anyMatch(name -> type.getName().startsWith(name + "."));
    }

    /** Reads the class files, since the context knows nothing of a method that a profile or a condition leaves out. */
    Stream<MethodMetadata> beanMethods() {
        var scanner = new ClassPathScanningCandidateComponentProvider(false) {
            @Override
            protected boolean isCandidateComponent(MetadataReader file) {
                return file.getAnnotationMetadata().hasAnnotatedMethods(Bean.class.getName());
            }

            @Override
            protected boolean isCandidateComponent(AnnotatedBeanDefinition any) {
                return true;
            }
        };
        scanner.setResourceLoader(new DefaultResourceLoader(beans.getBeanClassLoader()));
        return packages().stream()
                .flatMap(name -> scanner.findCandidateComponents(name).stream())
                .map(AnnotatedBeanDefinition.class::cast)
                .flatMap(found -> found.getMetadata().getAnnotatedMethods(Bean.class.getName()).stream());
    }
}
