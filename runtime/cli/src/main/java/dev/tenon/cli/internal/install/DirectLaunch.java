package dev.tenon.cli.internal.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.cli.internal.launch.ArchiveCache;
import dev.tenon.cli.internal.launch.Jvm;
import dev.tenon.cli.internal.launch.LaunchCommand;
import dev.tenon.cli.internal.launch.ScratchFolder;
import dev.tenon.spi.ArchiveTraining;
import dev.tenon.spi.log.StderrProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The tuned launch where {@link LearningLaunch} cannot be had, as on Windows: the JVM options stand in the entry. Nothing
 * checks the archive before a start, so it is trained on a stand-in and holds none of the user's classes.
 */
final class DirectLaunch {
    /** Without the checksum, a damaged archive crashes the JVM. */
    private static final String VERIFY = "-XX:+VerifySharedSpaces";

    private static final Pattern OWN_ARCHIVE = Pattern.compile("-XX:SharedArchiveFile=.*tenon.[\\da-f-]{36}\\.jsa");
    private static final Pattern MEMORY_OPTION = Pattern.compile("-Xm[nsx]\\w+|-XX:\\+Use\\w+GC");

    private final Jvm jvm;
    private final String classPath;
    private final Path archive;

    /**
     * The archive is named for the JVM's and the jar's paths, so a new one replaces the last. The JVM ignores one that
     * another JVM wrote, or whose jar has changed since.
     */
    DirectLaunch(LaunchCommand launch, Map<String, String> environment, Path cache) {
        Map<String, String> variables = new HashMap<>(environment);
        variables.put("MCP_TRANSPORT", "stdio");
        this.jvm = new Jvm(launch.command(), variables);
        this.classPath = launch.classPath();
        UUID key = UUID.nameUUIDFromBytes((launch.command() + "\n" + classPath).getBytes(UTF_8));
        this.archive = cache.resolve("tenon").resolve(key + ".jsa").toAbsolutePath();
    }

    /** Writes the archive, or says on stderr that it could not. The JVM archives only from jars. */
    void train(boolean withJackson) throws InterruptedException {
        Path folder = archive.resolveSibling("");
        try (ScratchFolder scratch = ScratchFolder.in(folder)) {
            Path draft = scratch.resolve("draft.jsa");
            List<String> arguments = List.of(
                    "-XX:ArchiveClassesAtExit=" + draft,
                    // The server's own logging could open its files.
                    "-Dslf4j.provider=" + StderrProvider.class.getName(),
                    "-cp",
                    classPath,
                    ArchiveTraining.class.getName());
            arguments = withJackson ? with(arguments, ArchiveTraining.WITH_JACKSON) : arguments;
            if (!classPath.isEmpty() && jvm.succeeds(Jvm.TUNED_OPTIONS, arguments, ArchiveTraining.messages())) {
                ArchiveCache.publish(draft, archive);
                return;
            }
        } catch (IOException unwritable) {
            // The message below fits this case too.
        }
        reportNoArchive(folder);
    }

    static void reportNoArchive(Path folder) {
        System.err.println(
                "The JVM wrote no class-data archive in " + folder + ", so the server will take longer to start.");
    }

    /** Returns the options that are not from {@link #options}. */
    static List<String> withoutTunedOptions(List<String> saved) {
        return saved.stream()
                .filter(option -> !Jvm.TUNED_OPTIONS.contains(option)
                        && !option.equals(VERIFY)
                        && !OWN_ARCHIVE.matcher(option).matches())
                .toList();
    }

    /** The JVM refuses the options if the user or the environment names another collector. */
    boolean acceptsOptions(List<String> usersOptions) throws InterruptedException {
        return starts(Jvm.TUNED_OPTIONS, usersOptions);
    }

    /** Returns as many options as this JVM starts with. */
    List<String> options(List<String> usersOptions) throws InterruptedException {
        List<String> all = with(Jvm.TUNED_OPTIONS, VERIFY, "-XX:SharedArchiveFile=" + archive);
        if (Files.exists(archive) && starts(with(all, "-Xshare:on", "-cp", classPath), usersOptions)) {
            return all;
        }
        return acceptsOptions(usersOptions) ? Jvm.TUNED_OPTIONS : List.of();
    }

    private boolean starts(List<String> options, List<String> usersOptions) throws InterruptedException {
        // Others, such as an agent, would run the user's code.
        Stream<String> memoryOptions = usersOptions.stream().filter(MEMORY_OPTION.asMatchPredicate());
        return jvm.succeeds(
                options, Stream.concat(memoryOptions, Stream.of("-version")).toList(), "");
    }

    private static List<String> with(List<String> options, String... more) {
        List<String> all = new ArrayList<>(options);
        all.addAll(List.of(more));
        return all;
    }
}
