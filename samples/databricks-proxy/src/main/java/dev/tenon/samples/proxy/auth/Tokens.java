package dev.tenon.samples.proxy.auth;

import dev.tenon.ToolException;
import dev.tenon.samples.databrickscli.DatabricksCli;
import dev.tenon.samples.databrickscli.Token;
import dev.tenon.samples.proxy.rpc.Failure;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Holds the current token. Callers that need a new one at the same time share one fetch or login. */
public final class Tokens {
    private final DatabricksCli cli;
    private @Nullable Token current;
    private boolean refused;
    private @Nullable FutureTask<Optional<Token>> fetch;
    private @Nullable FutureTask<Optional<Token>> login;

    public Tokens(DatabricksCli cli) {
        this.cli = cli;
    }

    /**
     * A token that is not about to expire.
     *
     * @param mayLogIn false for work that the user did not ask for, which must not open a browser
     */
    public Token get(boolean mayLogIn) throws Failure, InterruptedException {
        FutureTask<Optional<Token>> lastLogin;
        FutureTask<Optional<Token>> task;
        synchronized (this) {
            if (current != null && current.isFresh()) {
                return current;
            }
            lastLogin = login;
            task = lastLogin != null && !lastLogin.isDone() ? lastLogin : fetch();
        }
        Optional<Token> token = await(task);
        if (token.isEmpty() && mayLogIn && !task.equals(lastLogin)) {
            token = await(loginAfter(lastLogin));
        }
        return token.orElseThrow(() -> new Failure("You are signed out of Databricks. " + loginAdvice()));
    }

    /** Notes that the app answered 401, so that the CLI must not hand out its cached token again. */
    public synchronized void refused(Token token) {
        if (token.equals(current)) {
            current = null;
            refused = true;
        }
    }

    /** Makes the next request ask the CLI again, since the user may by then have signed in anew. */
    public synchronized void forget() {
        current = null;
    }

    /** A sentence on how to sign in by hand. */
    public String loginAdvice() {
        return cli.loginAdvice();
    }

    private synchronized FutureTask<Optional<Token>> fetch() {
        if (fetch == null || fetch.isDone()) {
            boolean force = refused;
            fetch = start(() -> cli.token(force));
        }
        return fetch;
    }

    /** Joins any login but the one that had ended before the caller came. */
    private synchronized FutureTask<Optional<Token>> loginAfter(@Nullable FutureTask<Optional<Token>> ended) {
        if (login == null || login.equals(ended)) {
            login = start(() -> {
                cli.login();
                return cli.token(false);
            });
        }
        return login;
    }

    /** Runs on a thread of its own, so that cancelling one call does not end it for the others. */
    private FutureTask<Optional<Token>> start(Callable<Optional<Token>> source) {
        FutureTask<Optional<Token>> task = new FutureTask<>(() -> {
            Optional<Token> token = source.call();
            token.ifPresent(this::keep);
            return token;
        });
        new Thread(task, "token").start();
        return task;
    }

    private synchronized void keep(Token token) {
        current = token;
        refused = false;
    }

    private static Optional<Token> await(Future<Optional<Token>> task) throws Failure, InterruptedException {
        try {
            return task.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof ToolException failure) {
                throw new Failure(String.valueOf(failure.getMessage()));
            }
            throw new IllegalStateException(e);
        }
    }
}
