package dev.tenon.cli.internal.launch;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What sessions have loaded, in the format of the JVM's {@code -XX:DumpLoadedClassList}. */
final class ClassList {
    private static final String LAMBDA = "@lambda-proxy ";
    private static final String CONSTANTS = "@cp";

    /** The interface that a lambda implements: what the fourth word of its line returns. */
    private static final Pattern LAMBDA_INTERFACE = Pattern.compile("\\S+ \\S+ \\S+ \\S*\\)L([^;]+); .*");

    private final Set<String> classes = new LinkedHashSet<>();
    private final Set<String> lambdas = new LinkedHashSet<>();

    /** By class, the indexes in its constant pool that were resolved. Java 24 and later list them at a regular exit. */
    private final Map<String, Set<String>> constants = new LinkedHashMap<>();

    void addAll(List<String> lines) {
        for (String line : lines) {
            List<String> words = List.of(line.strip().split(" +", -1));
            if (words.get(0).equals(CONSTANTS) && words.size() > 2) {
                constants
                        .computeIfAbsent(words.get(1), name -> new LinkedHashSet<>())
                        .addAll(words.subList(2, words.size()));
            } else if (line.startsWith("@lambda-")) {
                lambdas.add(line.strip());
            } else if (!line.isBlank()
                    && !line.startsWith("@")
                    && !line.startsWith("#")
                    && !words.contains("source:")) {
                // A line with a source is for a class loader of the server's own, whose files nothing here watches.
                classes.add(words.get(0));
            }
        }
    }

    /** Keeps what still holds after a rebuild or an update of the JVM: the names of the classes that are left. */
    void keepOnlyExistingClasses() {
        classes.removeIf(name -> load(name).isEmpty());
        lambdas.clear();
        constants.clear();
    }

    boolean hasConstants() {
        return !constants.isEmpty();
    }

    List<String> classNames() {
        return List.copyOf(classes);
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>(classes);
        lines.addAll(lambdas);
        constants.forEach((name, indexes) -> lines.add(CONSTANTS + " " + name + " " + String.join(" ", indexes)));
        return lines;
    }

    /** Returns the lines that the JVM can archive without running any of the server's code. */
    List<String> linesThatRunNoCode() {
        return lines().stream()
                .filter(line -> !line.startsWith(LAMBDA) || !mayInitializeInterface(line))
                .toList();
    }

    /** To archive a lambda the JVM creates it, which can initialize its interface. One without fields has no initializer. */
    private static boolean mayInitializeInterface(String lambda) {
        Matcher line = LAMBDA_INTERFACE.matcher(lambda);
        try {
            return !line.matches()
                    || load(line.group(1))
                            .map(type -> type.getFields().length > 0)
                            .orElse(true);
        } catch (LinkageError fieldOfMissingType) {
            return true;
        }
    }

    private static Optional<Class<?>> load(String name) {
        try {
            return Optional.of(Class.forName(name.replace('/', '.'), false, ClassLoader.getSystemClassLoader()));
        } catch (ClassNotFoundException | LinkageError | SecurityException absent) {
            return Optional.empty();
        }
    }
}
