package dev.tenon.samples.everything;

import dev.tenon.Answer;
import dev.tenon.McpContext;
import dev.tenon.McpTool;
import dev.tenon.Question;
import dev.tenon.ToolException;
import dev.tenon.spi.protocol.ProtocolException;
import java.util.Optional;

/** Tasks. The names and behaviour are those that the conformance suite calls. */
final class Jobs {
    record Confirmation(boolean confirm) {}

    record Person(String name) {}

    record NamedConfirmation(String name, boolean confirm) {}

    /** Greets at once, and is never a task. */
    @McpTool(readOnly = true)
    String greet(String name) {
        return "Hello, " + name + "!";
    }

    /** Takes some seconds, as a task if there are any. */
    @McpTool(readOnly = true, interruptible = true)
    String slowCompute(int seconds, Optional<String> label, McpContext context) throws InterruptedException {
        if (seconds > 0) {
            context.startTask();
        }
        for (int done = 0; done < seconds; done++) {
            context.progress(done, seconds, "Second " + (done + 1) + " of " + seconds);
            Thread.sleep(1000);
        }
        return "Computed " + label.orElse("it") + " in " + seconds + " s";
    }

    /** Runs only as a task, and reports an error after a second. */
    @McpTool(readOnly = true, interruptible = true)
    String failingJob(McpContext context) throws InterruptedException {
        context.requireTask();
        Thread.sleep(1000);
        throw new ToolException("The job failed, as it always does");
    }

    /** A task that ends in a protocol error. */
    @McpTool(readOnly = true, task = true)
    @SuppressWarnings("DoNotCallSuggester") // Generated code calls it.
    String protocolErrorJob() {
        throw new ProtocolException(ProtocolException.INTERNAL_ERROR, "The job broke, as it always does");
    }

    /** A task that asks before it pretends to delete a file. */
    @McpTool(task = true)
    String confirmDelete(String filename, McpContext context) {
        boolean confirmed = context.ask("confirmation", "Delete " + filename + "?", Confirmation.class)
                .accepted()
                .filter(Confirmation::confirm)
                .isPresent();
        return (confirmed ? "Deleted " : "Kept ") + filename;
    }

    /** A task with two questions that are open at once. */
    @McpTool(readOnly = true, task = true)
    String multiInput(McpContext context) {
        Question<Answer<NamedConfirmation>> first = Question.form("first", "Who goes first?", NamedConfirmation.class);
        Question<Answer<NamedConfirmation>> second =
                Question.form("second", "Who goes second?", NamedConfirmation.class);
        context.askTogether(first, second);
        return context.ask(first) + " and " + context.ask(second);
    }

    /** Asks for a name, and then greets in a task. */
    @McpTool(readOnly = true)
    String testToolWithTask(McpContext context) {
        Answer<Person> answer = context.ask("person", "What is your name?", Person.class);
        context.startTask();
        return answer.accepted().map(person -> greet(person.name())).orElse("Nobody to greet");
    }
}
