package dev.tenon.dev;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Starts {@link Reload} in a JVM of its own, for Maven's {@code exec:java}. The plugin's own way to fork reads stdin
 * itself, which would take a host's requests away.
 */
public final class Fork {
    private Fork() {}

    /** Takes the arguments of {@link Reload}. The system property {@code tenon.root} names the project's folder. */
    public static void main(String[] args) throws IOException, InterruptedException, URISyntaxException {
        StringJoiner classPath = new StringJoiner(File.pathSeparator);
        for (URL entry : ((URLClassLoader) Fork.class.getClassLoader()).getURLs()) {
            classPath.add(Path.of(entry.toURI()).toString());
        }
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                // The optimising compiler would compete with javac and never repay it.
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath.toString(),
                Reload.class.getName()));
        command.addAll(List.of(args));
        Process reload = new ProcessBuilder(command)
                .directory(new File(System.getProperty("tenon.root", ".")))
                .inheritIO()
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(reload::destroy));
        // Maven would report a failure on stdout.
        System.exit(reload.waitFor());
    }
}
