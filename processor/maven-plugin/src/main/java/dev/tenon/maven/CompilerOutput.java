package dev.tenon.maven;

import dev.tenon.spi.ServerBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The folders that a compilation writes. Other plugins write to the folder of classes too, and may not do so again, so it
 * is never emptied.
 */
record CompilerOutput(Path classes, Path generatedSources) {
    private static final List<String> PROCESSOR_FILES =
            List.of("META-INF/mcp", "META-INF/tenon", "META-INF/services/" + ServerBuilder.class.getName());
    private static final Pattern PROCESSOR_SOURCES =
            Pattern.compile(".+Mcp(Catalog|Codecs|Files|Forms|.*Handlers_*)?\\.java");

    /**
     * Deletes the generated sources, their classes and those of the given sources, so that all are compiled together.
     *
     * @param roots the source roots. The folder of generated sources is among them if another plugin writes there too.
     * @param sources paths below a source root
     * @param resources paths below the folder of classes, which stay
     */
    void delete(List<String> roots, Collection<String> sources, Set<String> resources) throws IOException {
        Set<String> compiled = new HashSet<>(sources);
        boolean shared = roots.stream().map(Path::of).anyMatch(root -> root.startsWith(generatedSources));
        List<Path> generated = Fingerprint.filesIn(generatedSources).stream()
                .filter(file -> !shared
                        || PROCESSOR_SOURCES
                                .matcher(String.valueOf(file.getFileName()))
                                .matches())
                .toList();
        generated.forEach(file -> compiled.add(generatedSources.relativize(file).toString()));
        for (Path file : Fingerprint.filesIn(classes)) {
            Path relative = classes.relativize(file);
            String name = relative.toString();
            boolean fromCompiler = name.endsWith(".class")
                    ? Stream.of("\\.class$", "\\$.*")
                            .anyMatch(end -> compiled.contains(name.replaceFirst(end, ".java")))
                    : PROCESSOR_FILES.stream().anyMatch(relative::startsWith);
            if (fromCompiler && !resources.contains(name)) {
                deleteFile(name);
            }
        }
        for (Path file : generated) {
            Files.delete(file);
        }
    }

    /** Deletes a file below the folder of classes, and the folders that it leaves empty, which a jar would list. */
    void deleteFile(String name) throws IOException {
        Path file = classes.resolve(name).normalize();
        Files.deleteIfExists(file);
        Path folder = file.getParent();
        while (folder != null
                && folder.startsWith(classes)
                && !folder.equals(classes)
                && folder.toFile().delete()) {
            folder = folder.getParent();
        }
    }
}
