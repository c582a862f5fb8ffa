package dev.tenon.cli.internal.launch;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * How a host starts this server. Paths are absolute, since hosts have neither the shell's PATH nor its folder.
 *
 * @param command this JVM, or the launcher of a {@code jpackage} image
 * @param program the JVM's arguments that name the code to run
 * @param classPath the jar or class path among them, or "" for a module or an image
 */
public record LaunchCommand(String command, List<String> program, String classPath) {
    private static final Pattern JAVA = Pattern.compile("(.*[/\\\\])?javaw?(\\.exe)?", Pattern.CASE_INSENSITIVE);
    private static final Set<String> PROGRAM_STARTS =
            Set.of("-jar", "-cp", "-classpath", "--class-path", "-p", "--module-path");

    /** Returns the JVM options of a saved entry, and none if it starts another program. */
    public static List<String> jvmOptionsOf(JsonNode entry) {
        List<String> command = LaunchScript.unwrap(Stream.concat(
                        Stream.of(entry.path("command")), entry.path("args").valueStream())
                .map(word -> word.asString(""))
                .toList());
        List<String> options = command.stream()
                .skip(1)
                .takeWhile(argument -> !PROGRAM_STARTS.contains(argument))
                .toList();
        return JAVA.matcher(command.get(0)).matches() && options.size() < command.size() - 1 ? options : List.of();
    }

    /** An image's launcher has its JVM options in a file of its own, and hands every argument to the server. */
    public boolean takesJvmOptions() {
        return !program.isEmpty();
    }

    public static LaunchCommand ofThisProcess() {
        String launcher = System.getProperty("jpackage.app-path");
        if (launcher != null) {
            return new LaunchCommand(Path.of(launcher).toAbsolutePath().toString(), List.of(), "");
        }
        String java = Path.of(System.getProperty("java.home"), "bin", File.separatorChar == '\\' ? "java.exe" : "java")
                .toString();
        String classPath = System.getProperty("java.class.path");
        String command = System.getProperty("sun.java.command");
        if (command.startsWith(classPath + " ")) {
            return new LaunchCommand(java, List.of("-jar", absolute(classPath)), absolute(classPath));
        }
        String main = command.split(" ", 2)[0];
        String modulePath = System.getProperty("jdk.module.path");
        return System.getProperty("jdk.module.main") == null
                ? new LaunchCommand(java, List.of("-cp", absolute(classPath), main), absolute(classPath))
                : new LaunchCommand(java, List.of("-p", absolute(modulePath), "-m", main), "");
    }

    private static String absolute(String paths) {
        return Arrays.stream(paths.split(File.pathSeparator, -1))
                .map(path -> Path.of(path).toAbsolutePath().normalize().toString())
                .collect(joining(File.pathSeparator));
    }
}
