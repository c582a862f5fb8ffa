package dev.tenon.spring;

import dev.tenon.spi.ServerBuilder;

/** A bean that changes the server before it is built, for what no property or other bean can say. */
@FunctionalInterface
public interface ServerCustomizer {
    /** Called after the starter's own settings are applied, in the order of the beans. */
    void customize(ServerBuilder<?> builder);
}
