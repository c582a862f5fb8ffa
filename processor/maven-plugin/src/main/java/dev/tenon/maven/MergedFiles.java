package dev.tenon.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;

/** Files that a library reads from every jar on the class path, so that one jar must hold the content of all. */
final class MergedFiles {
    /** It includes licences, which must all be passed on. */
    private static final Pattern TEXT = Pattern.compile("(?i)META-INF/(services/[^/]+|(LICENSE|NOTICE)(\\.txt|\\.md)?"
            + "|spring\\.(handlers|schemas)|spring/[^/]+\\.imports)");

    private static final String TYPESAFE_CONFIG = "reference.conf";
    private static final String SPRING_FACTORIES = "META-INF/spring.factories";
    private static final String LOG4J_PLUGINS =
            "META-INF/org/apache/logging/log4j/core/config/plugins/Log4j2Plugins.dat";

    private MergedFiles() {}

    static boolean includes(String name) {
        return TEXT.matcher(name).matches()
                || List.of(TYPESAFE_CONFIG, SPRING_FACTORIES, LOG4J_PLUGINS).contains(name);
    }

    /** Takes the files in the order of the class path. */
    static byte[] merge(String name, List<byte[]> files) throws IOException {
        return switch (name) {
            case TYPESAFE_CONFIG -> {
                // On a class path the first value wins, and within a file the last.
                List<byte[]> reversed = new ArrayList<>(files);
                Collections.reverse(reversed);
                yield text(reversed);
            }
            case SPRING_FACTORIES -> springFactories(files);
            case LOG4J_PLUGINS -> log4jPlugins(files);
            default -> text(files);
        };
    }

    private static byte[] text(List<byte[]> files) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (byte[] file : files) {
            all.writeBytes(file);
            all.write('\n');
        }
        return all.toByteArray();
    }

    /** Each property is a list of classes. */
    private static byte[] springFactories(List<byte[]> files) throws IOException {
        Properties all = new Properties();
        for (byte[] file : files) {
            Properties own = new Properties();
            own.load(new ByteArrayInputStream(file));
            own.forEach((key, classes) -> {
                if (!classes.toString().isBlank()) {
                    all.merge(key, classes.toString().replaceFirst(",\\s*$", ""), (first, next) -> first + "," + next);
                }
            });
        }
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        all.store(stored, null);
        // The comment holds the date.
        return stored.toString(ISO_8859_1)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .sorted()
                .collect(joining("\n", "", "\n"))
                .getBytes(ISO_8859_1);
    }

    /** A file is a number of categories and then those. Log4j joins the ones that have the same name. */
    private static byte[] log4jPlugins(List<byte[]> files) {
        ByteBuffer all = ByteBuffer.allocate(Integer.BYTES
                + files.stream().mapToInt(file -> file.length - Integer.BYTES).sum());
        all.putInt(
                files.stream().mapToInt(file -> ByteBuffer.wrap(file).getInt()).sum());
        files.forEach(file -> all.put(file, Integer.BYTES, file.length - Integer.BYTES));
        return all.array();
    }
}
