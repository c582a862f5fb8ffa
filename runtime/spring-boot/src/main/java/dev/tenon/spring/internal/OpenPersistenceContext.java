package dev.tenon.spring.internal;

import dev.tenon.spi.protocol.RequestObserver;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.orm.jpa.EntityManagerFactoryUtils;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.function.SingletonSupplier;

/**
 * Keeps a persistence context open on a call's thread until its result is written, so that lazy collections load. A call
 * that waits for an answer holds none, and with it no connection, until it runs again.
 */
final class OpenPersistenceContext implements RequestObserver {
    private final Supplier<Optional<EntityManagerFactory>> factory;

    /** The factory is asked for late, since the server is built while the container starts. */
    OpenPersistenceContext(ObjectProvider<EntityManagerFactory> factory) {
        this.factory = SingletonSupplier.of(() -> Optional.ofNullable(factory.getIfUnique()));
    }

    @Override
    public Observation begin(ObservedRequest request) {
        return work -> factory.get()
                // A filter of the application's may have opened one.
                .filter(each -> !TransactionSynchronizationManager.hasResource(each))
                .ifPresentOrElse(each -> runOpen(each, work), work);
    }

    private static void runOpen(EntityManagerFactory factory, Runnable work) {
        EntityManager entities = factory.createEntityManager();
        TransactionSynchronizationManager.bindResource(factory, new EntityManagerHolder(entities));
        try {
            work.run();
        } finally {
            TransactionSynchronizationManager.unbindResource(factory);
            EntityManagerFactoryUtils.closeEntityManager(entities);
        }
    }
}
