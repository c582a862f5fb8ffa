package dev.tenon.cli.internal.install;

import dev.tenon.cli.internal.launch.ArchiveCache;
import dev.tenon.cli.internal.launch.LaunchCommand;
import dev.tenon.cli.internal.launch.LaunchScript;
import dev.tenon.cli.internal.launch.ScratchFolder;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The tuned launch that goes through {@link LaunchScript}, and so learns from the server's sessions. */
final class LearningLaunch {
    private final LaunchCommand launch;
    private final Path script;
    private final ArchiveCache cache;

    /** The script is not kept in the cache, since deleting that must not stop a start. */
    LearningLaunch(LaunchCommand launch, String name, List<String> usersOptions, Folders folders) {
        this.launch = launch;
        this.script =
                folders.data().resolve("tenon").resolve(LaunchScript.fileName()).toAbsolutePath();
        String folder =
                LaunchScript.cacheName(name, launch.command(), launch.classPath(), String.join("\n", usersOptions));
        this.cache = new ArchiveCache(
                folders.cache().resolve("tenon").resolve(folder).toAbsolutePath());
    }

    /** A shell drops a variable with a name such as {@code a.b}, and macOS keeps those for its linker from a shell. */
    static boolean passesOn(Collection<String> variables) {
        return variables.stream().allMatch(name -> Variables.NAME.matcher(name).matches() && !name.startsWith("DYLD_"));
    }

    /** Returns what comes before the user's JVM options. */
    List<String> command() {
        return List.of(LaunchScript.SHELL, script.toString(), cache.folder().toString(), launch.command());
    }

    boolean hasScript() {
        return Files.isRegularFile(script);
    }

    /** Returns whether it could. A shell may be reading the old file, so that is replaced and not written over. */
    boolean writeScript() {
        try (ScratchFolder scratch = ScratchFolder.in(script.resolveSibling(""))) {
            Path draft = Files.writeString(scratch.resolve("draft"), LaunchScript.text());
            Files.move(draft, script, StandardCopyOption.ATOMIC_MOVE);
            return true;
        } catch (IOException unwritable) {
            return false;
        }
    }

    /** Trains the first archive on what the entry's trial loaded, and says so on stderr if that fails. */
    void train(ProcessBuilder entry, Path classList) throws InterruptedException {
        try {
            if (Files.size(classList) == 0) {
                // The user's JVM options rule out an archive.
                return;
            }
            Files.createDirectories(cache.folder());
            if (!Files.exists(cache.archive())) {
                // An earlier training failed, and its stamp would keep this one from trying.
                Files.deleteIfExists(cache.stamp());
            }
            List<String> command = new ArrayList<>(entry.command());
            command.add(2, LaunchScript.TRAIN);
            entry.command(command)
                    .redirectInput(classList.toFile())
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start()
                    .waitFor();
        } catch (IOException unwritable) {
            // The message below fits this case too.
        }
        if (!Files.exists(cache.archive())) {
            DirectLaunch.reportNoArchive(cache.folder());
        }
    }
}
