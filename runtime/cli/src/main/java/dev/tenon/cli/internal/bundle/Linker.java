package dev.tenon.cli.internal.bundle;

import static java.util.stream.Collectors.toCollection;

import dev.tenon.spi.settings.UsageException;
import dev.tenon.spi.text.Spelling;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;

/** Links a runtime from this JDK, with the modules that a jar needs. */
final class Linker {
    /** These are reached as services or by reflection, which jdeps cannot see. Not every JDK has each. */
    private static final List<String> ALWAYS = List.of(
            "java.base",
            "java.naming",
            "java.sql",
            "jdk.charsets",
            "jdk.crypto.ec",
            "jdk.crypto.mscapi",
            "jdk.localedata",
            "jdk.management",
            "jdk.naming.dns",
            "jdk.random",
            "jdk.security.auth",
            "jdk.unsupported",
            "jdk.zipfs");

    /** A line of jdeps: a package, one that it uses, and the module of that one. */
    private static final Pattern USE = Pattern.compile("(?m)^ +(\\S+) +-> +\\S+ +(?:JDK internal API \\()?([\\w.]+)");

    /** These are no reason for the large java.desktop: Jackson does without it, and Tenon never adds Jetty's leak guards. */
    private static final Pattern DESKTOP_IS_OPTIONAL =
            Pattern.compile("(tools|com\\.fasterxml)\\.jackson\\.databind\\.ext(\\..*)?"
                    + "|org\\.eclipse\\.jetty\\.(util\\.preventers|ee\\d+\\.servlet\\.listener)");

    private static final int FIRST_TO_DEPRECATE_SHARED_STRINGS = 21;

    private final Path home = Path.of(System.getProperty("java.home"));
    private final Set<String> available = ModuleFinder.ofSystem().findAll().stream()
            .map(module -> module.descriptor().name())
            .collect(toCollection(TreeSet::new));
    private final ToolProvider jlink = tool("jlink");
    private final ToolProvider jdeps = tool("jdeps");
    private final List<String> added;
    private final List<String> locales;

    /** Throws {@link UsageException} if this JVM cannot link, or lacks one of the added modules. */
    Linker(List<String> added, List<String> locales) {
        this.added = added.stream().map(String::strip).toList();
        this.locales = locales.stream().map(String::strip).toList();
        for (String module : this.added) {
            if (!available.contains(module)) {
                throw new UsageException("The JDK in " + home + " has no module " + module + "."
                        + Spelling.suggestion(module, List.copyOf(available)));
            }
        }
    }

    void link(ServerJar jar, Path folder) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "--add-modules=" + String.join(",", modules(jar)),
                // Unlike --strip-debug, this needs no objcopy.
                "--strip-java-debug-attributes",
                "--no-header-files",
                "--no-man-pages",
                "--output=" + folder));
        if (Runtime.version().feature() < FIRST_TO_DEPRECATE_SHARED_STRINGS) {
            // Classes then share their strings. Unlike jlink's other compression, this also makes the ZIP smaller.
            arguments.add("--compress=1");
        }
        if (!locales.isEmpty()) {
            arguments.add("--include-locales=" + String.join(",", locales));
        }
        StringWriter printed = new StringWriter();
        if (!run(jlink, printed, arguments)) {
            // From Java 24 on, some JDKs link without jmods, so only a failure shows that they are needed.
            throw new UsageException("jlink failed: " + printed.toString().strip()
                    + (Files.isDirectory(home.resolve("jmods"))
                            ? ""
                            : "\nThe JDK in " + home + " has no jmods folder."
                                    + " Install its jmods package, or run bundle with a JDK that has one."));
        }
    }

    private Set<String> modules(ServerJar jar) throws IOException {
        Set<String> modules = new TreeSet<>(ALWAYS);
        modules.addAll(added);
        StringWriter printed = new StringWriter();
        String release = Integer.toString(Runtime.version().feature());
        boolean read = run(
                jdeps,
                printed,
                List.of(
                        "--multi-release",
                        release,
                        "--ignore-missing-deps",
                        "-verbose:package",
                        jar.path().toString()));
        if (!read || jar.hasNestedJars()) {
            System.err.println("jdeps cannot read all of the jar, so the runtime gets all of Java SE.");
            modules.add("java.se");
        }
        for (Matcher use = USE.matcher(printed.toString()); use.find(); ) {
            if (!(use.group(2).equals("java.desktop")
                    && DESKTOP_IS_OPTIONAL.matcher(use.group(1)).matches())) {
                modules.add(use.group(2));
            }
        }
        modules.retainAll(available);
        return modules;
    }

    private static boolean run(ToolProvider tool, StringWriter printed, List<String> arguments) {
        PrintWriter writer = new PrintWriter(printed);
        try {
            return tool.run(writer, writer, arguments.toArray(String[]::new)) == 0;
        } catch (RuntimeException failure) {
            // jdeps throws where a jar's module-info names a module that was shaded into it.
            writer.println(failure);
            return false;
        }
    }

    private ToolProvider tool(String name) {
        return ToolProvider.findFirst(name)
                .orElseThrow(() -> new UsageException(
                        "The Java in " + home + " has no " + name + ". Run bundle with a full JDK."));
    }
}
