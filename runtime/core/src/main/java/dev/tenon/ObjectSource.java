package dev.tenon;

import java.util.function.Supplier;

/** A container that has a server's objects, such as Spring's context or Guice's injector. Pass one to a builder's {@code objectsFrom}. */
public interface ObjectSource {
    /** Returns what gives the object of a class. It is asked at the object's first use, and Tenon never closes the object. */
    <T> Supplier<? extends T> supplierOf(Class<T> type);
}
