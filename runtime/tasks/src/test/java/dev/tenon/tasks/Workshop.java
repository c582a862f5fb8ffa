package dev.tenon.tasks;

import dev.tenon.McpContext;
import dev.tenon.McpServer;
import dev.tenon.McpTool;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Tools that become tasks, and that a test can hold up. */
@McpServer(name = "workshop")
final class Workshop {
    record Word(String word) {}

    final Semaphore gate = new Semaphore(0);
    final Semaphore begun = new Semaphore(0);
    final Semaphore cancellations = new Semaphore(0);
    final AtomicInteger runs = new AtomicInteger();

    /** Waits at the gate. */
    @McpTool(task = true, interruptible = true)
    String build(McpContext context) throws InterruptedException {
        runs.incrementAndGet();
        context.onCancel(cancellations::release);
        context.progress(1, 4, "Sawing");
        begun.release();
        gate.acquire();
        context.progress(4, 4);
        return "built by " + context.caller().id() + (context.isTask() ? " in a task" : " in line");
    }

    /** Repeats its text. */
    @McpTool(task = true, readOnly = true)
    String repeat(String text, int times) {
        return text.repeat(times);
    }

    /** Knows nothing of tasks. */
    @McpTool
    String plain() {
        return "plain";
    }

    /** Tells whether something has made it a task. */
    @McpTool
    boolean aware(McpContext context) {
        return context.isTask();
    }

    /** Needs a scope. */
    @McpTool(task = true, scopes = "safe")
    String openSafe() {
        return "gold";
    }

    /** Never ends by itself. */
    @McpTool(task = true, timeoutSeconds = 1, interruptible = true)
    void dawdle() throws InterruptedException {
        gate.acquire();
    }

    /** Asks once before the task, and twice under one key in it. */
    @McpTool
    String interview(McpContext context) {
        String before = word(context, "before");
        context.startTask();
        return before + " " + word(context, "in") + " " + word(context, "in");
    }

    private static String word(McpContext context, String key) {
        return context.ask(key, key + "?", Word.class)
                .accepted()
                .map(Word::word)
                .orElse("nothing");
    }

    /** Runs only as a task. */
    @McpTool
    String insist(McpContext context) {
        context.requireTask();
        return "insisted";
    }

    /** Fails in a way that the model must not see. */
    @McpTool(task = true)
    @SuppressWarnings("DoNotCallSuggester") // Generated code calls it.
    void crash() {
        throw new IllegalStateException("secret detail");
    }

    /** Has its result later. */
    @McpTool(task = true)
    CompletableFuture<String> later() {
        return new CompletableFuture<String>().completeOnTimeout("later", 50, TimeUnit.MILLISECONDS);
    }
}
