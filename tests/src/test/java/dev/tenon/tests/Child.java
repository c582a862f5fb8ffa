package dev.tenon.tests;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A running fixture. It is killed after two minutes, which turns any hang into a failure. */
final class Child implements AutoCloseable {
    /** The text of stdout is what was not read before. */
    record Outcome(int exitCode, ByteBuffer outBytes, String err) {
        String out() {
            return UTF_8.decode(outBytes.duplicate()).toString();
        }
    }

    private final Process process;
    private final StringBuilder err = new StringBuilder();
    private final CompletableFuture<Void> errEnded;
    private volatile CompletableFuture<Void> errResumed = CompletableFuture.completedFuture(null);

    Child(Process process) {
        this.process = process;
        this.errEnded = CompletableFuture.runAsync(this::collectErr, work -> new Thread(work).start());
        CompletableFuture.delayedExecutor(2, TimeUnit.MINUTES).execute(this::close);
    }

    private void collectErr() {
        try (InputStreamReader in = new InputStreamReader(process.getErrorStream(), UTF_8)) {
            char[] piece = new char[8192];
            for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
                synchronized (err) {
                    err.append(piece, 0, count);
                    err.notifyAll();
                }
                errResumed.join();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void write(byte[] bytes) throws IOException {
        process.getOutputStream().write(bytes);
        process.getOutputStream().flush();
    }

    byte[] readLine() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        InputStream out = process.getInputStream();
        for (int next = out.read(); next != '\n'; next = out.read()) {
            if (next < 0) {
                throw new AssertionError("stdout ended. stderr: " + err());
            }
            line.write(next);
        }
        return line.toByteArray();
    }

    String err() {
        synchronized (err) {
            return err.toString();
        }
    }

    void awaitErr(String text) throws InterruptedException {
        synchronized (err) {
            while (err.indexOf(text) < 0) {
                assertWithMessage("No %s in stderr: %s", text, err)
                        .that(errEnded.isDone())
                        .isFalse();
                err.wait(100);
            }
        }
    }

    /** Stops reading stderr, after the read that is under way. */
    void pauseErr() {
        errResumed = new CompletableFuture<>();
    }

    void resumeErr() {
        errResumed.complete(null);
    }

    void closeStdin() throws IOException {
        process.getOutputStream().close();
    }

    void closeStdout() throws IOException {
        process.getInputStream().close();
    }

    /** Sends SIGTERM. {@code Process.destroy} would also close the streams. */
    void terminate() {
        process.toHandle().destroy();
    }

    /** Ends the input, and waits for the exit. */
    Outcome finish() throws IOException {
        closeStdin();
        return outcome();
    }

    Outcome outcome() throws IOException {
        byte[] rest = process.getInputStream().readAllBytes();
        return new Outcome(exitCode(), ByteBuffer.wrap(rest), err());
    }

    /** Waits for the exit, and only then reads on where stderr was paused. */
    int exitCode() {
        int exitCode = process.onExit().join().exitValue();
        resumeErr();
        errEnded.join();
        return exitCode;
    }

    @Override
    public void close() {
        process.toHandle().destroyForcibly();
    }
}
