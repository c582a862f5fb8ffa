package dev.tenon.maven;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.tenon.processor.inputs.InputFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.maven.model.Resource;
import org.codehaus.plexus.util.DirectoryScanner;

/**
 * Runs just before a compilation, and deletes the last one's output if anything has changed. The compiler plugin sees
 * neither prompts nor a file restored with an old time, and may be set to compile only some sources, while the processor
 * needs all.
 */
abstract class AbstractPrepareMojo extends TenonMojo {
    final void prepare(
            SourceSet set, List<String> roots, List<Resource> resources, List<String> classPath, CompilerOutput output)
            throws IOException {
        List<Path> processorPath = Stream.concat(
                        resolve(tenon("tenon-processor")).stream(),
                        classPath.stream().map(Path::of))
                .filter(entry -> !entry.equals(output.classes()))
                .distinct()
                .toList();
        project.getProperties()
                .setProperty(
                        set.processorPathProperty(),
                        processorPath.stream().map(Path::toString).collect(joining(File.pathSeparator)));

        Fingerprint now = new Fingerprint(set.record(project, "fingerprint"));
        now.add("java", Runtime.version());
        set.compilation(project).ifPresent(compiler -> now.add("compiler", Executions.configuration(compiler)));
        Stream.of(project.getProperties(), session.getUserProperties())
                .flatMap(properties -> properties.entrySet().stream().map(Object::toString))
                .filter(property -> property.startsWith("maven.compiler."))
                .sorted()
                .forEach(property -> now.add("property", property));
        for (Path entry : processorPath) {
            now.addTimes(entry);
        }
        List<String> sources = addSources(now, roots, output);
        Set<String> copied = copiedFiles(resources);
        copied.forEach(name -> now.add("resource", name));

        Path inputs = set.record(project, "inputs");
        if (now.isUnchanged() && (isProcessingOff(set) || InputFiles.unchangedSince(inputs))) {
            return;
        }
        Files.deleteIfExists(inputs);
        for (String name : now.previous("resource")) {
            if (!copied.contains(name)) {
                output.deleteFile(name);
            }
        }
        sources.addAll(now.previous("source"));
        output.delete(roots, sources, copied);
        now.save();
    }

    /** No record of inputs is written then. */
    private boolean isProcessingOff(SourceSet set) {
        return set.compilation(project)
                .flatMap(compiler -> Executions.value(compiler, "proc"))
                .filter("none"::equals)
                .isPresent();
    }

    /** Returns the sources' paths below their roots. */
    private static List<String> addSources(Fingerprint now, List<String> roots, CompilerOutput output)
            throws IOException {
        List<String> sources = new ArrayList<>();
        for (Path root : roots.stream().map(Path::of).toList()) {
            for (Path file : Fingerprint.filesIn(root)) {
                if (file.toString().endsWith(".java") && !file.startsWith(output.generatedSources())) {
                    sources.add(root.relativize(file).toString());
                    now.add("source", root.relativize(file));
                    now.addContent(file);
                    // A new time alone makes the compiler plugin run.
                    now.addTimes(file);
                }
            }
        }
        return sources;
    }

    /** Returns where the resources plugin copies files to, relative to the folder of classes. It never deletes one. */
    private Set<String> copiedFiles(List<Resource> resources) {
        Set<String> names = new TreeSet<>();
        for (Resource resource : resources) {
            Path folder = project.getBasedir().toPath().resolve(resource.getDirectory());
            if (Files.isDirectory(folder)) {
                DirectoryScanner scanner = new DirectoryScanner();
                scanner.setBasedir(folder.toFile());
                if (!resource.getIncludes().isEmpty()) {
                    scanner.setIncludes(resource.getIncludes().toArray(String[]::new));
                }
                scanner.setExcludes(resource.getExcludes().toArray(String[]::new));
                scanner.scan();
                Path target = Path.of(requireNonNullElse(resource.getTargetPath(), ""));
                Stream.of(scanner.getIncludedFiles())
                        .map(name -> target.resolve(name).normalize())
                        .filter(path -> !path.isAbsolute() && !path.startsWith(".."))
                        .forEach(path -> names.add(path.toString()));
            }
        }
        return names;
    }
}
