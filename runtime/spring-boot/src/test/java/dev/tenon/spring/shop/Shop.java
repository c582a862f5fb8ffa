package dev.tenon.spring.shop;

import dev.tenon.Answer;
import dev.tenon.Caller;
import dev.tenon.McpContext;
import dev.tenon.McpResource;
import dev.tenon.McpServer;
import dev.tenon.McpTool;
import dev.tenon.Question;
import dev.tenon.Server;
import jakarta.persistence.EntityManager;
import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** A bean behind Spring's proxies. Its interface would get it a JDK proxy, where those are the default. */
@Service
@McpServer(name = "shop", include = Shop.Plain.class)
public class Shop implements Supplier<String> {
    private final EntityManager entities;
    private final Server server;
    private final Semaphore endedWaits = new Semaphore(0);
    private final Semaphore filtersReturning = new Semaphore(0);

    private final Semaphore tasksReleased = new Semaphore(0);

    public record Sure(boolean sure) {}

    public record Account(String owner, String secret) {}

    @Retention(RetentionPolicy.RUNTIME)
    @Constraint(validatedBy = ShopNameValidator.class)
    public @interface ShopName {
        String message() default "is another shop's name";

        Class<?>[] groups() default {};

        Class<? extends Payload>[] payload() default {};
    }

    /** Only Spring's validator can build it. */
    public record ShopNameValidator(Shop shop) implements ConstraintValidator<ShopName, String> {
        @Override
        public boolean isValid(String value, ConstraintValidatorContext context) {
            return shop.get().equals(value);
        }
    }

    /** No bean. */
    public static class Plain {
        /** Needs a role all the same. */
        @McpTool
        @PreAuthorize("hasRole('ADMIN')")
        public String plain() {
            return "plain";
        }
    }

    Shop(EntityManager entities, Server server) {
        this.entities = entities;
        this.server = server;
    }

    @Override
    public String get() {
        return "shop";
    }

    public Semaphore endedWaits() {
        return endedWaits;
    }

    public Semaphore tasksReleased() {
        return tasksReleased;
    }

    public Semaphore filtersReturning() {
        return filtersReturning;
    }

    /** Answers from another thread while the request's is in the filters. */
    @McpTool(timeoutSeconds = 60)
    public void answerLate() throws InterruptedException {
        filtersReturning.acquire();
    }

    /** Describes the caller. */
    @McpTool
    public String whoAmI(McpContext context) {
        Caller caller = context.caller();
        return caller.id() + " "
                + new TreeSet<>(caller.scopes())
                        .stream().filter(scope -> !scope.startsWith("FACTOR_")).toList() + " "
                + caller.claims().get("team") + " " + caller.expiry().isPresent();
    }

    /** Needs a role. */
    @McpTool
    @PreAuthorize("hasRole('ADMIN')")
    @Transactional
    public void buy(long id, List<String> items) {
        entities.persist(new Purchase(id, items));
        server.changes().resourceUpdated("shop://purchases");
    }

    /** Needs a role. */
    @McpResource("shop://purchases")
    @PreAuthorize("hasRole('ADMIN')")
    public String purchases() {
        return "some";
    }

    /** Needs a scope, by both means. */
    @McpTool(scopes = "read")
    @PreAuthorize("hasAuthority('SCOPE_read')")
    public String scoped() {
        return "read";
    }

    /** Returns an entity whose transaction has ended. */
    @McpTool
    @Transactional(readOnly = true)
    public Purchase purchase(long id) {
        return entities.find(Purchase.class, id);
    }

    /** The same on another thread than the request's. */
    @McpTool(timeoutSeconds = 60)
    @PreAuthorize("hasRole('ADMIN')")
    @Transactional(readOnly = true)
    public Purchase purchaseInTime(long id) {
        return purchase(id);
    }

    /** The same in a task, which waits until its request has been answered. */
    @McpTool(task = true)
    @PreAuthorize("hasRole('ADMIN')")
    @Transactional(readOnly = true)
    public Purchase purchaseInTask(long id) throws InterruptedException {
        tasksReleased.acquire();
        return purchase(id);
    }

    /** The same in a stage that is not yet done. */
    @McpTool
    @Transactional(readOnly = true)
    public CompletableFuture<Purchase> purchaseLater(long id) {
        return new CompletableFuture<Purchase>().completeOnTimeout(purchase(id), 200, TimeUnit.MILLISECONDS);
    }

    /** The same after a question. */
    @McpTool
    @PreAuthorize("hasRole('ADMIN')")
    @Transactional(readOnly = true)
    public Purchase purchaseIfSure(long id, McpContext context) {
        Answer<Sure> unused = context.ask(Question.form("sure", "Sure?", Sure.class));
        return purchase(id);
    }

    /** Has a property that the application's mapper hides. */
    @McpTool
    public Account account() {
        return new Account("ada", "1234");
    }

    /** Has a constraint whose validator needs a bean. */
    @McpTool
    public String visit(@ShopName String name) {
        return name;
    }

    /** Reports progress for two seconds, whoever listens. */
    @McpTool
    public void keepWaiting(McpContext context) throws InterruptedException {
        for (int step = 0; step < 20; step++) {
            context.progress(step, 20);
            Thread.sleep(100);
        }
        endedWaits.release();
    }
}
