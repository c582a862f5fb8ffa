package dev.tenon.samples.proxy;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.samples.proxy.fake.FakeCli;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The built jar as a child process, spoken to line by line. JSON may be written with single quotes. */
final class Client implements AutoCloseable {
    enum Era {
        HANDSHAKE,
        STATELESS
    }

    static final String WORKSPACE = "https://workspace.databricks.test";
    static final String META = "'io.modelcontextprotocol/protocolVersion':'2026-07-28',"
            + "'io.modelcontextprotocol/clientCapabilities':{'elicitation':{},"
            + "'extensions':{'io.modelcontextprotocol/tasks':{}}}";
    static final String INITIALIZE = "{'jsonrpc':'2.0','id':0,'method':'initialize','params':{'protocolVersion':"
            + "'2025-11-25','capabilities':{'elicitation':{}},'clientInfo':{'name':'test','version':'1'}}}";
    static final String INITIALIZED = "{'jsonrpc':'2.0','method':'notifications/initialized'}";

    private final Process process;
    private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
    private final List<String> everything = new CopyOnWriteArrayList<>();
    private final List<Thread> readers;
    private Era era = Era.STATELESS;

    Client(List<String> command, Map<String, String> environment) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> name.startsWith("DATABRICKS_"));
        builder.environment().putAll(environment);
        process = builder.start();
        readers = List.of(read(process.inputReader(UTF_8), lines::add), read(process.errorReader(UTF_8), line -> {}));
    }

    static List<String> command(List<String> jvmOptions, String... args) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        command.addAll(jvmOptions);
        command.addAll(List.of("-jar", System.getProperty("sample.jar")));
        command.addAll(List.of(args));
        return command;
    }

    static String text(Received response) {
        assertThat(response.text()).contains("\"content\"");
        return response.tree().at("/result/content/0/text").asString();
    }

    static String error(Received response) {
        assertThat(response.text()).contains("\"error\"");
        return response.tree().at("/error/message").asString();
    }

    /** Speaks this era from now on, after the handshake if it has one. */
    void begin(Era era) throws Exception {
        this.era = era;
        if (era == Era.HANDSHAKE) {
            send(INITIALIZE);
            send(INITIALIZED);
            assertThat(next().text()).contains("serverInfo");
        }
    }

    void send(String json) throws IOException {
        sendBytes((json.replace('\'', '"') + "\n").getBytes(UTF_8));
    }

    void sendBytes(byte[] bytes) throws IOException {
        process.getOutputStream().write(bytes);
        process.getOutputStream().flush();
    }

    /** Sends a request, given the members of its params. */
    void request(int id, String method, String members) throws IOException {
        send("{'jsonrpc':'2.0','id':%d,'method':'%s','params':{%s'_meta':{%s'progressToken':%d}}}"
                .formatted(
                        id,
                        method,
                        members.isEmpty() ? "" : members + ",",
                        era == Era.STATELESS ? META + "," : "",
                        id));
    }

    void start(int id, String tool) throws IOException {
        request(id, "tools/call", "'name':'" + tool + "'");
    }

    /** Calls a tool, whose answer must be the very next message. */
    Received call(int id, String tool) throws Exception {
        start(id, tool);
        return answer(id);
    }

    void cancel(int id) throws IOException {
        send("{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':" + id + "}}");
    }

    Received answer(int id) throws InterruptedException {
        Received response = next();
        assertThat(response.text()).containsMatch("\"id\": *" + id + "\\b");
        assertThat(response.isResponse()).isTrue();
        return response;
    }

    Received next() throws InterruptedException {
        String line = lines.poll(30, TimeUnit.SECONDS);
        if (line == null) {
            throw new AssertionError("No message came after:\n" + everything());
        }
        return Received.of(line);
    }

    /** Closes stdin, and returns the exit code. */
    int finish() throws IOException, InterruptedException {
        process.getOutputStream().close();
        assertThat(process.waitFor(30, TimeUnit.SECONDS)).isTrue();
        for (Thread reader : readers) {
            reader.join();
        }
        return process.exitValue();
    }

    ProcessHandle process() {
        return process.toHandle();
    }

    /** All of stdout and stderr so far. */
    String everything() {
        return String.join("\n", everything);
    }

    /** Every test ends by showing that no second answer, stray line or token came out. */
    @Override
    public void close() throws IOException {
        try {
            finish();
            assertThat(lines).isEmpty();
            assertThat(everything()).doesNotContain(FakeCli.TOKEN_PREFIX);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        } finally {
            process.destroyForcibly();
        }
    }

    private Thread read(BufferedReader pipe, Consumer<String> sink) {
        Thread thread = new Thread(() -> pipe.lines().forEach(line -> {
            everything.add(line);
            sink.accept(line);
        }));
        thread.start();
        return thread;
    }
}
