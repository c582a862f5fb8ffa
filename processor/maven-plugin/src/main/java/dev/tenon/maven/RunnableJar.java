package dev.tenon.maven;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Writes several jars as one. Of two files with one name the first stays, as on a class path. */
final class RunnableJar implements Closeable {
    /** What describes or signs one jar, and would be wrong in another. */
    private static final Pattern DROPPED =
            Pattern.compile("(?i)(.*/)?module-info\\.class|META-INF/(INDEX\\.LIST|[^/]*\\.(SF|DSA|EC|RSA))");

    private final ZipArchiveOutputStream out;
    private final Set<String> names = new HashSet<>();
    private final Map<String, List<byte[]>> merged = new TreeMap<>();

    /** The plain jar's, so that a reproducible build stays so. */
    private final long time;

    RunnableJar(Path plain, String mainClass, Path file) throws IOException {
        Manifest manifest;
        try (JarFile jar = new JarFile(plain.toFile())) {
            manifest = jar.getManifest();
            time = jar.getEntry(JarFile.MANIFEST_NAME).getTime();
        }
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MAIN_CLASS, mainClass);
        attributes.put(Attributes.Name.MULTI_RELEASE, "true");
        attributes.remove(Attributes.Name.CLASS_PATH);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        manifest.write(bytes);

        Files.createDirectories(requireNonNull(file.getParent()));
        out = new ZipArchiveOutputStream(file);
        write(JarFile.MANIFEST_NAME, bytes.toByteArray());
        add(plain, name -> true);
    }

    void add(Path jar, Predicate<String> wanted) throws IOException {
        try (ZipFile zip = ZipFile.builder().setPath(jar).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntriesInPhysicalOrder())) {
                String name = entry.getName();
                if (entry.isDirectory() || DROPPED.matcher(name).matches() || !wanted.test(name)) {
                    continue;
                }
                if (MergedFiles.includes(name)) {
                    try (InputStream in = zip.getInputStream(entry)) {
                        merged.computeIfAbsent(name, any -> new ArrayList<>()).add(in.readAllBytes());
                    }
                } else if (claim(name)) {
                    out.addRawArchiveEntry(entry, zip.getRawInputStream(entry));
                }
            }
        }
    }

    boolean has(String name) {
        return names.contains(name);
    }

    /** Returns whether the name is new. Its folders get entries first, which libraries that scan packages need. */
    private boolean claim(String name) throws IOException {
        if (!names.add(name)) {
            return false;
        }
        int slash = name.lastIndexOf('/', name.length() - 2);
        if (slash > 0) {
            write(name.substring(0, slash + 1), new byte[0]);
        }
        return true;
    }

    private void write(String name, byte[] content) throws IOException {
        if (claim(name)) {
            ZipArchiveEntry entry = new ZipArchiveEntry(name);
            entry.setTime(time);
            out.putArchiveEntry(entry);
            out.write(content);
            out.closeArchiveEntry();
        }
    }

    @Override
    public void close() throws IOException {
        try (out) {
            for (Map.Entry<String, List<byte[]>> file : merged.entrySet()) {
                write(file.getKey(), MergedFiles.merge(file.getKey(), file.getValue()));
            }
        }
    }
}
