package dev.tenon.samples.proxy.relay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.samples.proxy.http.Endpoint;
import dev.tenon.samples.proxy.rpc.Failure;
import dev.tenon.samples.proxy.rpc.Log;
import dev.tenon.samples.proxy.rpc.Message;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Reads the client's messages, and carries each to the app on a thread of its own, by the rules of its era. */
public final class Relay implements AutoCloseable {
    private static final Duration GRACE = Duration.ofSeconds(10);
    private static final String STOPPED = "The proxy was stopped before the app answered. The request may have run.";

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Call> calls = ConcurrentHashMap.newKeySet();
    private final Set<CountDownLatch> unfinished = ConcurrentHashMap.newKeySet();
    private final Output output;
    private final StatelessEra stateless;
    private final HandshakeEra handshake;

    /** The last message that later ones must not overtake: an {@code initialize} or a notification. */
    private CountDownLatch barrier = new CountDownLatch(0);

    private interface Work {
        void run() throws Failure, InterruptedException;
    }

    public Relay(Endpoint endpoint, OutputStream out) {
        output = new Output(out);
        stateless = new StatelessEra(endpoint);
        handshake = new HandshakeEra(endpoint, output);
    }

    /** Relays to the end of the input, then gives what is in flight a short while to finish. */
    public void run(InputStream in) throws IOException, InterruptedException {
        // Lines are cut as bytes and decoded one by one, so that a damaged line spoils no other.
        BufferedReader lines = new BufferedReader(new InputStreamReader(in, ISO_8859_1));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (!line.isBlank()) {
                accept(decode(line));
            }
        }
        calls.stream()
                .filter(call -> StatelessEra.isSubscription(call.request()))
                .forEach(Relay::stop);
        long deadline = System.nanoTime() + GRACE.toNanos();
        for (CountDownLatch work : unfinished) {
            work.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
    }

    /** Answers what is still open, and ends the session. */
    @Override
    public void close() {
        try {
            // Bounded, since the client may no longer read and the app may not answer.
            start(new CountDownLatch(0), Log::say, () -> {
                        calls.forEach(Relay::stop);
                        handshake.close();
                    })
                    .await(2, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void stop(Call call) {
        call.fail(STOPPED);
        call.abort();
    }

    private static Message decode(String bytes) {
        try {
            String text = UTF_8.newDecoder().decode(ISO_8859_1.encode(bytes)).toString();
            return Message.of(text.startsWith("\uFEFF") ? text.substring(1) : text);
        } catch (CharacterCodingException e) {
            return Message.of("");
        }
    }

    private void accept(Message line) {
        if (line.tree().isMissingNode()) {
            output.write(line.error(Message.PARSE_ERROR, "Parse error: each line must be one JSON value, in UTF-8."));
        } else if (line.tree().isArray() && !line.tree().isEmpty()) {
            Batch batch = new Batch(line.tree().size(), output);
            line.parts().forEach(part -> dispatch(part, batch::settle));
        } else {
            dispatch(line, answer -> answer.ifPresent(output::write));
        }
    }

    private void dispatch(Message message, Consumer<Optional<Message>> outcome) {
        if (message.isRequest()) {
            request(new Call(message, output, outcome));
            return;
        }
        if (message.isCancellation()) {
            cancel(message);
        } else if (message.isNotification()) {
            barrier = start(barrier, Log::say, () -> era(message).send(message));
        } else if (message.isResponse()) {
            // It waits for nothing: the app may be holding up the handshake for it.
            start(new CountDownLatch(0), Log::say, () -> handshake.respond(message));
        } else {
            outcome.accept(Optional.of(message.error(
                    Message.INVALID_REQUEST, "Invalid request: it needs a method, and a string or number as its id.")));
            return;
        }
        outcome.accept(Optional.empty());
    }

    private void request(Call call) {
        calls.add(call);
        CountDownLatch done = start(barrier, call::fail, () -> {
            try {
                if (call.begin()) {
                    call.answer(era(call.request()).call(call));
                }
            } finally {
                call.end();
                calls.remove(call);
            }
        });
        if (call.request().method().equals("initialize")) {
            barrier = done;
        }
    }

    private void cancel(Message notice) {
        for (Call call : calls) {
            if (call.request().id().equals(notice.params().path("requestId")) && call.cancel()) {
                start(new CountDownLatch(0), Log::say, () -> era(call.request()).cancel(call, notice));
            }
        }
    }

    private Era era(Message message) {
        return StatelessEra.version(message).isEmpty() || message.method().equals("initialize") ? handshake : stateless;
    }

    /** Runs the work once {@code after} opens. The latch returned opens when the work has ended. */
    private CountDownLatch start(CountDownLatch after, Consumer<String> onFailure, Work work) {
        CountDownLatch done = new CountDownLatch(1);
        unfinished.add(done);
        threads.execute(() -> {
            try {
                after.await();
                work.run();
            } catch (Failure e) {
                onFailure.accept(e.advice());
            } catch (InterruptedException e) {
                onFailure.accept(STOPPED);
            } catch (RuntimeException | Error e) {
                // Not its message, which might quote a header.
                onFailure.accept("The proxy failed with " + e.getClass().getName() + ". The request may have run.");
            } finally {
                unfinished.remove(done);
                done.countDown();
            }
        });
        return done;
    }
}
