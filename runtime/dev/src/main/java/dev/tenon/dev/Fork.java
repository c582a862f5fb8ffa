package dev.tenon.dev;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts {@link Reload} in a JVM of its own, which takes over Maven's standard streams. */
public final class Fork {
    private Fork() {}

    /**
     * For Maven's {@code exec:java}, whose own way to fork would read a host's requests from stdin. Takes the arguments
     * of {@link Reload}. The system property {@code tenon.root} names the project's folder.
     */
    public static void main(String[] args) throws IOException, InterruptedException, URISyntaxException {
        List<Path> classPath = new ArrayList<>();
        for (URL entry : ((URLClassLoader) Fork.class.getClassLoader()).getURLs()) {
            classPath.add(Path.of(entry.toURI()));
        }
        serveAndExit(Path.of(System.getProperty("tenon.root", ".")), classPath, List.of(args));
    }

    /** Serves the project, and then ends this JVM with the server's exit code, as Maven would report a failure on stdout. */
    public static void serveAndExit(Path project, List<Path> classPath, List<String> reloadArguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                // The optimising compiler would compete with javac and never repay it.
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath.stream().map(Path::toString).collect(joining(File.pathSeparator)),
                Reload.class.getName()));
        command.addAll(reloadArguments);
        Process reload = new ProcessBuilder(command)
                .directory(project.toFile())
                .inheritIO()
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(reload::destroy));
        System.exit(reload.waitFor());
    }
}
