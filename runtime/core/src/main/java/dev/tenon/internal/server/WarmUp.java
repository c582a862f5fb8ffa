package dev.tenon.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.Caller;
import dev.tenon.internal.execution.CallExecutor;
import dev.tenon.spi.log.Logs;
import dev.tenon.spi.protocol.ProtocolVersion;
import dev.tenon.spi.protocol.Sender;
import dev.tenon.spi.transport.Connection;
import dev.tenon.spi.transport.LineReader;
import dev.tenon.spi.transport.LineWriter;
import dev.tenon.spi.transport.Session;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.StringConcatFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Calls a {@link StandInServer} until the JVM has compiled the way from a request to its answer. A model
 * makes too few calls for that, so all of its calls would otherwise be interpreted.
 */
final class WarmUp implements Runnable {
    /** HotSpot compiles a method at its 256th call. */
    static final int ROUNDS = 270;

    /** Calls from the command line are not logged. */
    private static final Sender SENDER = new Sender(Caller.LOCAL, Sender.Channel.COMMAND_LINE, Map.of(), true, false);

    private final CallExecutor realCalls;
    private final boolean stateless;
    private final boolean withJackson;

    WarmUp(CallExecutor realCalls, boolean stateless, boolean withJackson) {
        this.realCalls = realCalls;
        this.stateless = stateless;
        this.withJackson = withJackson;
    }

    @Override
    public void run() {
        try {
            if (withJackson) {
                StandInServer.loadJackson();
            }
            linkStringConcatenation();
            callRepeatedly(OutputStream.nullOutputStream());
        } catch (Throwable failure) {
            // Such as a heap that real calls have filled. Only time is lost.
            Logs.runtime().debug("The warm-up stopped", failure);
        }
    }

    /** The first {@code +} on strings in a tool costs some 10 ms. Tenon's own are compiled so as not to need this. */
    private static void linkStringConcatenation() throws Throwable {
        for (Class<?> type : List.of(int.class, String.class)) {
            StringConcatFactory.makeConcatWithConstants(
                    MethodHandles.lookup(), "concat", MethodType.methodType(String.class, type), "a\u0001");
        }
    }

    void callRepeatedly(OutputStream answers) throws IOException, InterruptedException {
        Connection connection =
                StandInServer.create().connect(new Session(ProtocolVersion.V2025_11_25, Set.of(), null));
        LineWriter replies = new LineWriter(answers);
        String request = StandInServer.call(1, stateless);
        LineReader lines = new LineReader(
                new ByteArrayInputStream(request.repeat(ROUNDS).getBytes(UTF_8)), Connection.MAX_MESSAGE_BYTES);
        for (LineReader.Line line = lines.next(); line != null; line = lines.next()) {
            realCalls.awaitIdle(Duration.ofMinutes(1));
            for (Runnable call : connection.receiveForThisThread(line.parse(), SENDER, replies)) {
                call.run();
            }
        }
    }
}
