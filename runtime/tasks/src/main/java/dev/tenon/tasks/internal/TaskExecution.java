package dev.tenon.tasks.internal;

import dev.tenon.spi.protocol.Execution;
import dev.tenon.spi.protocol.TaskControl;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The execution of a request that may become a task. Its work keeps the request's context, also after the answer. */
record TaskExecution(Execution request, TaskControl control) implements Execution {
    @Override
    public int messageBytes() {
        return request.messageBytes();
    }

    /** A container sends no answer until it has its thread back. */
    @Override
    public @Nullable Executor takeRequestThread() {
        return null;
    }

    @Override
    public void run(Runnable work) {
        request.run(work);
    }

    @Override
    public Runnable beginWrite() {
        return request.beginWrite();
    }

    @Override
    public TaskControl task() {
        return control;
    }
}
