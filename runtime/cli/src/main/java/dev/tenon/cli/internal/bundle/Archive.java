package dev.tenon.cli.internal.bundle;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.HexFormat;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** The ZIP file that a bundle is. It has no links, modes or dates, since a host may keep none of them. */
final class Archive {
    private static final LocalDateTime DATE = LocalDateTime.of(2000, 1, 1, 0, 0);

    private Archive() {}

    /** Returns the SHA-256 of the file that it wrote. */
    static String pack(Path folder, Path archive) throws IOException, NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS);
                OutputStream file = new DigestOutputStream(Files.newOutputStream(archive), digest);
                ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(file))) {
            for (Path each : files.filter(Files::isRegularFile).sorted().toList()) {
                ZipEntry entry = new ZipEntry(folder.relativize(each).toString().replace(File.separatorChar, '/'));
                entry.setTimeLocal(DATE);
                zip.putNextEntry(entry);
                Files.copy(each, zip);
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** Unpacks what {@link #pack} wrote. No file is executable afterwards. */
    static void unpack(Path archive, Path folder) throws IOException {
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                Path file = folder.resolve(entry.getName());
                Files.createDirectories(file.getParent());
                try (InputStream in = zip.getInputStream(entry)) {
                    Files.copy(in, file);
                }
            }
        }
    }
}
