package dev.tenon.cli.internal.bundle;

import dev.tenon.cli.internal.launch.LaunchCommand;
import dev.tenon.spi.settings.UsageException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** The one jar that holds the server and its libraries. */
record ServerJar(Path path) {
    private static final String NEEDS = "bundle needs the server as one runnable jar with its libraries inside, but ";

    static ServerJar ofThisProcess() throws IOException {
        LaunchCommand launch = LaunchCommand.ofThisProcess();
        if (!launch.program().contains("-jar")) {
            throw new UsageException(
                    NEEDS + "it was not started with -jar. Package it, and run: java -jar SERVER.jar bundle");
        }
        try (JarFile jar = new JarFile(launch.classPath(), false)) {
            String others = jar.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            if (others != null && !others.isBlank()) {
                throw new UsageException(NEEDS + launch.classPath()
                        + " names other files in its Class-Path. Package it with the Shade or the Shadow plugin.");
            }
        }
        return new ServerJar(Path.of(launch.classPath()));
    }

    /** Whether it holds libraries as jars, as Spring Boot's does. */
    boolean hasNestedJars() throws IOException {
        try (ZipFile jar = new ZipFile(path.toFile())) {
            return jar.stream().anyMatch(entry -> entry.getName().endsWith(".jar"));
        }
    }

    /** Copies it uncompressed. The bundle then compresses it as a whole, which is far smaller than class by class. */
    ServerJar copyTo(Path copy) throws IOException {
        try (ZipFile jar = new ZipFile(path.toFile());
                ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(copy)))) {
            Set<String> copied = new HashSet<>();
            List<? extends ZipEntry> entries = Collections.list(jar.entries());
            // Classes with like names have much in common. The manifest stays first, where a JarInputStream looks.
            entries.sort(Comparator.comparing(
                    (ZipEntry entry) -> entry.getName().startsWith("META-INF/") ? "" : entry.getName()));
            for (ZipEntry listed : entries) {
                if (copied.add(listed.getName())) {
                    // Of two entries with one name, this is the one that the JVM loads.
                    ZipEntry entry = jar.getEntry(listed.getName());
                    ZipEntry stored = new ZipEntry(entry);
                    stored.setMethod(ZipEntry.STORED);
                    stored.setCompressedSize(entry.getSize());
                    out.putNextEntry(stored);
                    try (InputStream in = jar.getInputStream(entry)) {
                        in.transferTo(out);
                    }
                }
            }
        }
        return new ServerJar(copy);
    }
}
