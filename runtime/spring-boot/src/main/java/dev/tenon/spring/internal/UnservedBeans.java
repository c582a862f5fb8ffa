package dev.tenon.spring.internal;

import dev.tenon.spi.log.Logs;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.util.ClassUtils;

/** Spring AI serves every bean that has its MCP annotations. One that was left out of {@code include} would vanish unnoticed. */
final class UnservedBeans {
    private static final List<String> ANNOTATIONS = Stream.of(
                    "org.springframework.ai.mcp.annotation.", "org.springaicommunity.mcp.annotation.")
            .flatMap(prefix -> Stream.of("McpTool", "McpPrompt", "McpResource", "McpComplete")
                    .map(prefix::concat))
            .toList();

    private UnservedBeans() {}

    static void warn(Set<Class<?>> served, ConfigurableListableBeanFactory beans) {
        Stream.of(beans.getBeanDefinitionNames())
                .map(name -> beans.getType(name, false))
                .filter(Objects::nonNull)
                .map(ClassUtils::getUserClass)
                .distinct()
                .filter(new ApplicationClasses(beans)::contains)
                .filter(type -> served.stream().noneMatch(each -> each.isAssignableFrom(type)))
                .filter(UnservedBeans::hasMcpMethods)
                .forEach(type -> Logs.runtime()
                        .warn(
                                "{} has Spring AI's MCP annotations, but is not served. Add it to include of @McpServer.",
                                type.getName()));
    }

    /** The server asks for no object of a class whose methods are static, so those say nothing. */
    private static boolean hasMcpMethods(Class<?> type) {
        AnnotationMetadata metadata = AnnotationMetadata.introspect(type);
        return ANNOTATIONS.stream()
                .filter(name -> ClassUtils.isPresent(name, type.getClassLoader()))
                .flatMap(name -> metadata.getAnnotatedMethods(name).stream())
                .anyMatch(method -> !method.isStatic());
    }
}
