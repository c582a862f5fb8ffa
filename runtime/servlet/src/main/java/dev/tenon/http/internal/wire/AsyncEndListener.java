package dev.tenon.http.internal.wire;

import dev.tenon.spi.log.Logs;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import org.jspecify.annotations.Nullable;

/** Hears that the container has ended a response, after which it may hand the same objects to another request. */
record AsyncEndListener(Runnable action) implements AsyncListener {
    static void complete(@Nullable AsyncContext async) {
        try {
            if (async != null) {
                async.complete();
            }
        } catch (IllegalStateException alreadyComplete) {
            Logs.runtime().trace("The container ended a response first", alreadyComplete);
        }
    }

    @Override
    public void onComplete(AsyncEvent event) {
        action.run();
    }

    @Override
    public void onTimeout(AsyncEvent event) {
        action.run();
    }

    @Override
    public void onError(AsyncEvent event) {
        action.run();
        // Unless it is completed on this thread, Tomcat goes on to the application's error page.
        complete(event.getAsyncContext());
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}
}
