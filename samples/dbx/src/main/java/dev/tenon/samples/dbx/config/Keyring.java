package dev.tenon.samples.dbx.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.tenon.ToolException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a secret where DBX's keyring library puts it. Java's keyring libraries use other keys, and miss it. */
final class Keyring {
    private static final System.Logger LOG = System.getLogger("dbx");
    private static final Pattern KEYCHAIN_LINE = Pattern.compile("(?m)^password: (?:0x(\\p{XDigit}+).*|\"(.*)\")$");

    private Keyring() {}

    static Optional<String> lookUp(String service, String account) {
        String os = System.getProperty("os.name");
        if (os.startsWith("Windows")) {
            return WindowsCredentials.read(account + "." + service);
        }
        if (os.startsWith("Mac")) {
            // With -w, a password that is not ASCII comes in hexadecimal, and nothing says so.
            return run(Process::getErrorStream, "security", "find-generic-password", "-s", service, "-a", account, "-g")
                    .flatMap(Keyring::fromKeychain);
        }
        return run(Process::getInputStream, "secret-tool", "lookup", "service", service, "username", account);
    }

    static Optional<String> fromKeychain(String output) {
        Matcher line = KEYCHAIN_LINE.matcher(output);
        if (!line.find()) {
            return Optional.empty();
        }
        String hex = line.group(1);
        return Optional.of(
                hex == null ? line.group(2) : new String(HexFormat.of().parseHex(hex), UTF_8));
    }

    private static Optional<String> run(Function<Process, InputStream> output, String... command) {
        try {
            Process process = new ProcessBuilder(command).start();
            try {
                // Shorter than a call's default deadline, so that the model gets this advice.
                if (!process.waitFor(25, SECONDS)) {
                    throw new ToolException("The system's keyring did not answer. Ask the user to unlock it.");
                }
                return process.exitValue() == 0
                        ? Optional.of(new String(output.apply(process).readAllBytes(), UTF_8))
                        : Optional.empty();
            } finally {
                process.destroy();
            }
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "No keyring: {0}", e.getMessage());
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ToolException("Cancelled.", e);
        }
    }
}
