package dev.tenon.cli.internal.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * {@code launch.sh}, which stands between a host and the JVM. It passes the archive only if that is current, has the
 * JVM list the classes that it loads, and runs {@link ArchiveTrainer} after a session that loaded many new ones.
 */
public final class LaunchScript {
    public static final String SHELL = "/bin/sh";

    /** With this variable, the script lists the classes in the file that it names, and touches no cache. */
    public static final String CLASS_LIST_VARIABLE = "TENON_CLASS_LIST";

    /** Before the other arguments, this has the script train on the list on its stdin, and start no server. */
    public static final String TRAIN = "--train";

    private static final Pattern PATH = Pattern.compile(".*/launch-[\\da-f]{8}\\.sh");

    private LaunchScript() {}

    /** The JVM archives only from jars, and the trainer must be on the class path, which in a nested jar it is not. */
    public static boolean canStart(LaunchCommand launch) {
        return File.separatorChar == '/'
                && Files.isExecutable(Path.of(SHELL))
                && ClassLoader.getSystemClassLoader().equals(ArchiveTrainer.class.getClassLoader())
                && Stream.of(launch.classPath().split(":", -1)).map(Path::of).allMatch(Files::isRegularFile);
    }

    public static String text() {
        try (InputStream in = requireNonNull(LaunchScript.class.getResourceAsStream("launch.sh"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .replace("\r\n", "\n")
                    .replace("@OPTIONS@", String.join(" ", Jvm.TUNED_OPTIONS))
                    .replace("@TRAINER@", ArchiveTrainer.class.getName());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The name follows from the text, so servers of different versions of Tenon do not replace each other's script. */
    public static String fileName() {
        return "launch-" + digest(text()) + ".sh";
    }

    /** Returns a name for a server's folder in the cache, which differs if any of these texts does. */
    public static String cacheName(String server, String... identity) {
        return server.replaceAll("[^\\w-]", "_") + "-" + digest(server + "\n" + String.join("\n", identity));
    }

    /** Returns the JVM's command within one that runs this script, or else the command as it is. */
    public static List<String> unwrap(List<String> command) {
        boolean wrapped = command.size() > 3
                && command.get(0).equals(SHELL)
                && PATH.matcher(command.get(1)).matches();
        return wrapped ? command.subList(3, command.size()) : command;
    }

    private static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().substring(0, 8);
    }
}
