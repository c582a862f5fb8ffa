package dev.tenon.spring.internal;

import dev.tenon.spi.settings.UsageException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;

/** Chooses the mapper that writes the application's JSON. It may have others, as for YAML or a cache. */
final class ApplicationMappers {
    private ApplicationMappers() {}

    /** Returns the primary one, the only one, or the one with the name that Spring Boot would inject. */
    static <M> Optional<M> choose(Class<M> type, Predicate<M> writesJson, String usualName, ListableBeanFactory beans) {
        M primary = beans.getBeanProvider(type).getIfUnique();
        if (primary != null && writesJson.test(primary)) {
            return Optional.of(primary);
        }
        Map<String, M> all = new TreeMap<>(BeanFactoryUtils.beansOfTypeIncludingAncestors(beans, type));
        all.values().removeIf(writesJson.negate());
        if (all.size() > 1 && !all.containsKey(usualName)) {
            throw new UsageException("The application has the JSON mappers " + String.join(", ", all.keySet())
                    + ". Mark the one that should write results @Primary, or set tenon.use-application-mapper=false.");
        }
        return Optional.ofNullable(all.get(usualName))
                .or(() -> all.values().stream().findFirst());
    }
}
