package dev.tenon.samples.dbx;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Finds and runs the programs that the tests need. */
final class Programs {
    private Programs() {}

    /** Skips the test if the program is missing, or fails it under CI. */
    static String find(String name) {
        File[] versions = new File("/usr/lib/postgresql").listFiles();
        Optional<Path> found = Stream.concat(
                        Stream.of((System.getenv("PATH") + ":/usr/sbin").split(File.pathSeparator, -1))
                                .map(Path::of),
                        Stream.ofNullable(versions)
                                .flatMap(Stream::of)
                                .sorted()
                                .map(v -> v.toPath().resolve("bin")))
                .map(folder -> folder.resolve(name))
                .filter(Files::isExecutable)
                .findFirst();
        return required(name, found).toString();
    }

    static Path required(String name, Optional<Path> found) {
        if (found.isEmpty()) {
            String message = name + " is not installed. samples/dbx/README.md lists the packages.";
            assertWithMessage("%s With CI set, no test may be skipped.", message)
                    .that(System.getenv("CI"))
                    .isNull();
            System.err.println("Skipping DBX tests: " + message);
            abort(message);
        }
        return found.orElseThrow();
    }

    /** Runs a command that must succeed, and returns its output. */
    static String run(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertWithMessage("%s said:\n%s", command.command(), output)
                .that(process.waitFor())
                .isEqualTo(0);
        return output;
    }

    /** Writes NAME.crt, a self-signed certificate for the host, and its key NAME.key. */
    static Path certificate(Path folder, String name, String host) throws IOException, InterruptedException {
        String options = "req -x509 -newkey rsa:2048 -nodes -days 2 -keyout %1$s.key -out %1$s.crt -subj /CN=%2$s"
                + " -addext subjectAltName=DNS:%2$s";
        ProcessBuilder openssl = new ProcessBuilder(find("openssl")).directory(folder.toFile());
        openssl.command().addAll(List.of(options.formatted(name, host).split(" ", -1)));
        run(openssl);
        return folder.resolve(name + ".crt");
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Waits less long than a query may run, so that a time-out cannot pass for a cancellation. */
    static void await(String what, Callable<Boolean> condition) throws Exception {
        Instant limit = Instant.now().plusSeconds(25);
        while (!condition.call()) {
            assertWithMessage("in time: %s", what).that(Instant.now()).isLessThan(limit);
            Thread.sleep(50);
        }
    }
}
