package dev.tenon.samples.proxy.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.samples.proxy.http.Endpoint;
import dev.tenon.samples.proxy.rpc.Failure;
import dev.tenon.samples.proxy.rpc.Log;
import dev.tenon.samples.proxy.rpc.Message;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.transport.BatchReplies;
import dev.tenon.spi.transport.Connection;
import dev.tenon.spi.transport.IncomingMessage;
import dev.tenon.spi.transport.JsonRpc;
import dev.tenon.spi.transport.LineReader;
import dev.tenon.spi.transport.LineWriter;
import dev.tenon.spi.transport.Replies;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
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
    private final Replies output;
    private final StatelessEra stateless;
    private final HandshakeEra handshake;

    /** The last message that later ones must not overtake: an {@code initialize} or a notification. */
    private CountDownLatch barrier = new CountDownLatch(0);

    private interface Work {
        void run() throws Failure, InterruptedException;
    }

    public Relay(Endpoint endpoint, OutputStream out) {
        output = new LineWriter(out);
        stateless = new StatelessEra(endpoint);
        handshake = new HandshakeEra(endpoint, output);
    }

    /** Relays to the end of the input, then gives what is in flight a short while to finish. */
    public void run(InputStream in) throws IOException, InterruptedException {
        LineReader lines = new LineReader(in, Connection.MAX_MESSAGE_BYTES);
        for (LineReader.Line line = lines.next(); line != null; line = lines.next()) {
            accept(line);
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

    private void accept(LineReader.Line line) {
        IncomingMessage parsed = line.parse();
        ProtocolException fault = parsed.fault();
        if (fault != null) {
            output.finish(JsonRpc.error(parsed.faultyId(), fault, true));
            return;
        }
        Message message =
                new Message(UTF_8.decode(((LineReader.Whole) line).bytes()).toString(), parsed.json());
        if (parsed.json() instanceof List<?> parts && !parts.isEmpty()) {
            Replies batch = new BatchReplies(parts.size(), output);
            message.parts().forEach(part -> dispatch(part, batch));
        } else {
            dispatch(message, output);
        }
    }

    private void dispatch(Message message, Replies replies) {
        String fault = JsonRpc.fault(message.json());
        if (message.isResponse()) {
            // It waits for nothing: the app may be holding up the handshake for it.
            start(new CountDownLatch(0), Log::say, () -> handshake.respond(message));
        } else if (fault != null) {
            replies.finish(
                    JsonRpc.error(message.id(), new ProtocolException(ProtocolException.INVALID_REQUEST, fault), true));
            return;
        } else if (message.id() != null) {
            request(new Call(message, replies));
            return;
        } else if (message.isCancellation()) {
            cancel(message);
        } else {
            barrier = start(barrier, Log::say, () -> era(message).send(message));
        }
        replies.finish(null);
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
            if (Objects.equals(call.request().id(), notice.params().get("requestId")) && call.cancel()) {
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
