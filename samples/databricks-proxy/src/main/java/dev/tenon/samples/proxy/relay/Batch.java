package dev.tenon.samples.proxy.relay;

import dev.tenon.samples.proxy.rpc.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gathers the answers to a batch, whose messages go to the app one by one. */
final class Batch {
    private final Output output;
    private final List<String> answers = new ArrayList<>();
    private int open;

    Batch(int size, Output output) {
        this.open = size;
        this.output = output;
    }

    /** Takes the outcome of one message: its answer, or nothing when none is due. */
    synchronized void settle(Optional<Message> answer) {
        answer.ifPresent(message -> answers.add(message.text()));
        if (--open == 0 && !answers.isEmpty()) {
            output.write(Message.of("[" + String.join(",", answers) + "]"));
        }
    }
}
