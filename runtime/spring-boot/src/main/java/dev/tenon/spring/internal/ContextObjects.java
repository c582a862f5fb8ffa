package dev.tenon.spring.internal;

import static java.util.Objects.requireNonNull;

import dev.tenon.ObjectSource;
import dev.tenon.spi.ServerBuilder;
import dev.tenon.spi.settings.UsageException;
import java.lang.reflect.Modifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.stereotype.Component;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * Gives a server its objects from the context. It gets them late, so that they may depend on the server in turn, but
 * before the application is ready, so that a missing one stops the start.
 */
final class ContextObjects implements ObjectSource, SmartInitializingSingleton, DisposableBean {
    private final ConfigurableListableBeanFactory beans;
    private final Map<Class<?>, Supplier<?>> suppliers = new LinkedHashMap<>();
    private final List<Object> created = new CopyOnWriteArrayList<>();

    ContextObjects(ConfigurableListableBeanFactory beans) {
        this.beans = beans;
    }

    /** Generated code calls a class's own methods, which a proxy of its interfaces lacks. */
    static void requireClassProxies(ServerBuilder<?> builder, ConfigurableListableBeanFactory beans) {
        ContextObjects served = new ContextObjects(beans);
        builder.objectsFrom(served);
        served.suppliers.keySet().stream()
                .filter(type -> !type.isInterface())
                .flatMap(type -> Stream.of(beans.getBeanNamesForType(type, true, false)))
                .filter(beans::containsBeanDefinition)
                .forEach(name -> beans.getBeanDefinition(name)
                        .setAttribute(AutoProxyUtils.PRESERVE_TARGET_CLASS_ATTRIBUTE, true));
    }

    @Override
    public <T> Supplier<T> supplierOf(Class<T> type) {
        Supplier<T> supplier =
                SingletonSupplier.of(() -> beans.getBeanProvider(type).getIfAvailable(() -> create(type)));
        suppliers.put(type, supplier);
        return supplier;
    }

    @Override
    public void afterSingletonsInstantiated() {
        suppliers.values().forEach(supplier -> requireNonNull(supplier.get()));
        UnservedBeans.warn(suppliers.keySet(), beans);
    }

    /**
     * Spring builds a plain class, so that its security and transactions apply. One that the application
     * declares is switched off, as by a profile, or hidden behind another type, and a second object must not stand in for it.
     */
    private <T> T create(Class<T> type) {
        boolean isPlain = !AnnotatedElementUtils.isAnnotated(type, Component.class)
                && !Modifier.isAbstract(type.getModifiers())
                && Stream.of(type.getDeclaredConstructors()).anyMatch(each -> each.getParameterCount() == 0)
                && !hasBeanMethod(type);
        Object object = isPlain ? beans.createBean(type) : null;
        if (!type.isInstance(object)) {
            throw new UsageException(
                    "The MCP server serves " + type.getName() + ", but the context has no bean of that class."
                            + " Mark it @Component where it is scanned, or declare a @Bean with that return type."
                            + " If a profile or a condition leaves it out, set tenon.enabled=false there.");
        }
        created.add(object);
        return type.cast(object);
    }

    private boolean hasBeanMethod(Class<?> type) {
        Set<String> names = Stream.concat(
                        Stream.<Class<?>>iterate(type, each -> each != Object.class, Class::getSuperclass),
                        ClassUtils.getAllInterfacesForClassAsSet(type).stream())
                .map(Class::getName)
                .collect(Collectors.toSet());
        return new ApplicationClasses(beans)
                .beanMethods()
                .anyMatch(method -> names.contains(method.getReturnTypeName()));
    }

    @Override
    public void destroy() {
        created.forEach(beans::destroyBean);
    }
}
