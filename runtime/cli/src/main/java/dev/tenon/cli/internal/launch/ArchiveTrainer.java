package dev.tenon.cli.internal.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The program that {@code launch.sh} runs to build a server's archive from the classes that its sessions loaded. It
 * initializes none of them. An installed script outlives a rebuild of the jar, so this class's name and arguments are fixed.
 */
final class ArchiveTrainer {
    private static final int FIRST_WITH_AOT_CACHE = 25;

    private final String script;
    private final ArchiveCache cache;
    private final Jvm jvm;
    private final String classPath;
    private final List<String> layoutOptions;

    private ArchiveTrainer(List<String> args) {
        script = args.get(0);
        cache = new ArchiveCache(Path.of(args.get(1)));
        jvm = new Jvm(args.get(2), Map.of());
        classPath = args.get(3);
        layoutOptions = args.subList(4, args.size());
    }

    /** Takes the script, the cache folder, the JVM, the class path and JVM options, and a session's class list on stdin. */
    public static void main(String[] args) throws IOException, InterruptedException {
        ArchiveTrainer trainer = new ArchiveTrainer(List.of(args));
        List<String> session =
                new String(System.in.readAllBytes(), UTF_8).lines().toList();
        try (FileChannel lock = FileChannel.open(trainer.cache.lock(), CREATE, WRITE)) {
            // What this session adds to another's training, a later one will add again.
            if (lock.tryLock() != null) {
                // A server that was killed may have left its last line unfinished.
                trainer.train(session.subList(0, session.size() - 1));
            }
        }
    }

    private void train(List<String> session) throws IOException, InterruptedException {
        cache.removeLeftovers();
        cache.linkLibraries(Stream.of(classPath.split(":", -1)).map(Path::of).toList());
        String stamp = stamp();
        String saved = read(cache.stamp());
        ClassList list = new ClassList();
        list.addAll(new String(read(cache.classes()).getBytes(ISO_8859_1), UTF_8)
                .lines()
                .toList());
        if (!stamp.equals(saved)) {
            Files.deleteIfExists(cache.archive());
        }
        if (!inputs(stamp).equals(inputs(saved))) {
            list.keepOnlyExistingClasses();
        }
        list.addAll(session);

        try (ScratchFolder scratch = ScratchFolder.in(cache.folder())) {
            Path draft = scratch.resolve("archive.jsa");
            // The AOT cache holds classes already linked, and lambdas only by way of the resolved constants.
            boolean linked = Runtime.version().feature() >= FIRST_WITH_AOT_CACHE && list.hasConstants();
            boolean built = dump(list.linesThatRunNoCode(), linked, draft) || dump(list.classNames(), false, draft);
            if (built && inputs(stamp()).equals(inputs(stamp))) {
                ArchiveCache.publish(draft, cache.archive());
            }
            // These are written after a failure too, so that only a change brings another attempt.
            String after = stamp();
            if (inputs(after).equals(inputs(stamp))) {
                ArchiveCache.publish(Files.write(scratch.resolve("classes"), list.lines()), cache.classes());
                ArchiveCache.publish(Files.writeString(scratch.resolve("stamp"), after, ISO_8859_1), cache.stamp());
            }
        }
    }

    /** Writes an archive, and returns whether a JVM with the server's options then starts from it. */
    private boolean dump(List<String> lines, boolean linked, Path archive) throws IOException, InterruptedException {
        Path listFile = Files.write(archive.resolveSibling("list"), lines);
        List<String> options = new ArrayList<>(layoutOptions);
        options.addAll(List.of("-XX:SharedArchiveFile=" + archive, "-XX:-CreateCoredumpOnCrash", "-cp", classPath));
        options.add("-XX:ErrorFile=" + archive.resolveSibling("crash"));
        List<String> dump = new ArrayList<>(List.of("-Xshare:dump", "-XX:SharedClassListFile=" + listFile));
        if (linked) {
            dump.add("-XX:+AOTClassLinking");
        }
        if (!jvm.succeeds(options, dump, "")) {
            return false;
        }
        options.addAll(0, Jvm.TUNED_OPTIONS);
        return jvm.succeeds(options, List.of("-Xshare:on", "-XX:+VerifySharedSpaces", "-version"), "");
    }

    /** Asks the script, which compares this at each start. The text holds one character for each byte. */
    private String stamp() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                LaunchScript.SHELL, script, "--stamp", cache.folder().toString(), jvm.command());
        builder.command().addAll(layoutOptions);
        builder.command().addAll(List.of("-cp", classPath));
        try (InputStream printed = builder.start().getInputStream()) {
            String stamp = new String(printed.readAllBytes(), ISO_8859_1);
            if (!stamp.contains("/libraries/0 ")) {
                throw new IOException("The jar is missing, or stat cannot tell when it changes");
            }
            return stamp;
        }
    }

    /** Returns the lines of a stamp that are about what the archive is made from. */
    private static List<String> inputs(String stamp) {
        return stamp.lines().filter(line -> !line.contains("/archive.jsa ")).toList();
    }

    private static String read(Path file) throws IOException {
        return Files.exists(file) ? Files.readString(file, ISO_8859_1) : "";
    }
}
