package dev.tenon.samples.bench;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.DoubleStream;

/** Keeps some connections busy, 32 unless it is told otherwise. */
final class HttpLoad implements Load {
    private static final int CONNECTIONS = 32;

    private final Child server;
    private final List<HttpClient> clients = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private long firstAnswered;

    private HttpLoad(Child server) {
        this.server = server;
    }

    static HttpLoad start(Contender contender) throws IOException, InterruptedException {
        return start(contender, CONNECTIONS);
    }

    /** The contender's command takes a port as its last argument, or has an option that ends with "port=". */
    static HttpLoad start(Contender contender, int connections) throws IOException, InterruptedException {
        int port = freePort();
        List<String> command = new ArrayList<>(contender.command());
        if (command.stream().anyMatch(word -> word.endsWith("port="))) {
            command.replaceAll(word -> word.endsWith("port=") ? word + port : word);
        } else {
            command.add(Integer.toString(port));
        }
        HttpLoad load = new HttpLoad(new Child(
                new ProcessBuilder(command).redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD)));
        while (load.clients.size() < connections) {
            load.clients.add(load.connect(port, contender.revision()));
        }
        Work.ECHO.check(load.clients.get(0).attempt(Work.ECHO));
        load.firstAnswered = System.nanoTime();
        Answers.requireRight(contender.name(), load.clients.get(0)::attempt);
        return load;
    }

    /** When the server had answered its first call, by {@link System#nanoTime}. */
    long firstAnswered() {
        return firstAnswered;
    }

    /** While all clients call, the server's compiler gets little time, so a lone caller first lets it catch up. */
    @Override
    public void warmUp(Work work) throws IOException, InterruptedException, ExecutionException {
        count(clients.get(0), work, System.nanoTime() + Duration.ofSeconds(4).toNanos());
        callsPerSecond(work, Duration.ofSeconds(1));
    }

    @Override
    public double callsPerSecond(Work work, Duration span) throws InterruptedException, ExecutionException {
        long start = System.nanoTime();
        List<Callable<Long>> counts = new ArrayList<>();
        for (HttpClient client : clients) {
            counts.add(() -> count(client, work, start + span.toNanos()));
        }
        long calls = 0;
        for (Future<Long> count : threads.invokeAll(counts)) {
            calls += count.get();
        }
        return calls * 1e9 / (System.nanoTime() - start);
    }

    /** Has every client call again and again for this long, and returns how long each call took. */
    double[] millisOfEachCall(Work work, Duration span) throws InterruptedException, ExecutionException {
        long until = System.nanoTime() + span.toNanos();
        List<Callable<DoubleStream>> timings = new ArrayList<>();
        for (HttpClient client : clients) {
            timings.add(() -> {
                DoubleStream.Builder millis = DoubleStream.builder();
                for (long start = System.nanoTime(); start - until < 0; start = System.nanoTime()) {
                    work.check(client.attempt(work));
                    millis.add((System.nanoTime() - start) / 1e6);
                }
                return millis.build();
            });
        }
        DoubleStream.Builder all = DoubleStream.builder();
        for (Future<DoubleStream> timing : threads.invokeAll(timings)) {
            timing.get().forEach(all);
        }
        return all.build().toArray();
    }

    @Override
    public Child server() {
        return server;
    }

    @Override
    public void close() throws IOException {
        threads.shutdownNow();
        server.close();
        for (HttpClient client : clients) {
            client.close();
        }
    }

    private static long count(HttpClient client, Work work, long until) throws IOException {
        long calls = 0;
        for (; System.nanoTime() - until < 0; calls++) {
            work.check(client.attempt(work));
        }
        return calls;
    }

    private HttpClient connect(int port, Revision revision) throws IOException, InterruptedException {
        while (server.process.isAlive()) {
            try {
                return new HttpClient(port, revision);
            } catch (ConnectException notYet) {
                Thread.sleep(10);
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
