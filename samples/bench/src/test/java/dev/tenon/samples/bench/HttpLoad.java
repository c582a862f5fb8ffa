package dev.tenon.samples.bench;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Keeps 32 connections busy with {@code echo}. */
final class HttpLoad {
    private static final int CONNECTIONS = 32;

    private HttpLoad() {}

    /** The contender's command takes a port as its last argument. */
    static double callsPerSecond(Contender contender, Duration warmUp, Duration span) throws Exception {
        int port = freePort();
        List<String> command = new ArrayList<>(contender.command());
        command.add(Integer.toString(port));
        ExecutorService threads = Executors.newFixedThreadPool(CONNECTIONS);
        try (Child server = new Child(command)) {
            try (HttpClient first = connect(server, port, contender.revision())) {
                Answers.requireRight(contender.name(), first::attempt);
            }
            long from = System.nanoTime() + warmUp.toNanos();
            Callable<Long> client = () -> count(port, contender.revision(), from, from + span.toNanos());
            long calls = 0;
            for (Future<Long> count : threads.invokeAll(Collections.nCopies(CONNECTIONS, client))) {
                calls += count.get();
            }
            return calls * 1e9 / span.toNanos();
        } finally {
            threads.shutdownNow();
        }
    }

    private static long count(int port, Revision revision, long from, long until) throws IOException {
        try (HttpClient client = new HttpClient(port, revision)) {
            long calls = 0;
            for (long now = System.nanoTime(); now < until; now = System.nanoTime()) {
                Work.ECHO.check(client.attempt(Work.ECHO));
                calls += now >= from ? 1 : 0;
            }
            return calls;
        }
    }

    private static HttpClient connect(Child server, int port, Revision revision) throws Exception {
        while (server.process.isAlive()) {
            try {
                return new HttpClient(port, revision);
            } catch (ConnectException notYet) {
                Thread.sleep(100);
            }
        }
        throw new IOException("The server ended before it listened");
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
