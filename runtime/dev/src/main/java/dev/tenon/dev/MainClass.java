package dev.tenon.dev;

import dev.tenon.spi.ServerBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Finds the class that starts a project's server. A {@code main} of the user's that leads to the server comes before the
 * generated one, which would leave out whatever theirs sets up, such as authorization.
 */
public final class MainClass {
    private static final String BUILDERS = "META-INF/services/" + ServerBuilder.class.getName();
    private static final int CONSTANT_CLASS = 7;

    private record Compiled(boolean hasMain, Set<String> uses) {}

    private MainClass() {}

    /** Returns whether the compiler's output holds a server. */
    public static boolean hasServer(Path classes) {
        return Files.exists(classes.resolve(BUILDERS));
    }

    /**
     * Searches the compiler's output.
     *
     * @throws BuildFailure unless exactly one class fits
     */
    public static String find(Path classes) throws IOException {
        if (!hasServer(classes)) {
            throw new BuildFailure("No class of the project is an @McpServer.");
        }
        List<String> generated = Files.readAllLines(classes.resolve(BUILDERS)).stream()
                .map(builder -> builder.replaceFirst("\\$Builder$", ""))
                .toList();
        Map<String, Compiled> project = readAll(classes);
        List<String> mains = project.entrySet().stream()
                .filter(each -> each.getValue().hasMain())
                .map(Map.Entry::getKey)
                .filter(name -> !Collections.disjoint(reachedFrom(name, project), generated))
                .toList();
        List<String> own =
                mains.stream().filter(name -> !generated.contains(name)).toList();
        List<String> candidates = own.isEmpty() ? mains : own;
        if (candidates.isEmpty()) {
            throw new BuildFailure(generated.get(0) + " has no main method, as a class of the server needs constructor"
                    + " arguments. Write a main that passes the objects to its builder(), and calls build().run(args)."
                    + " If another module starts the server, set the property tenon.skipJar to true in this one.");
        }
        if (candidates.size() > 1) {
            throw new BuildFailure("Several classes could start the server: " + String.join(", ", candidates)
                    + ". Name one in the property tenon.mainClass.");
        }
        return candidates.get(0);
    }

    private static Set<String> reachedFrom(String start, Map<String, Compiled> project) {
        Set<String> reached = new HashSet<>();
        Deque<String> pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            String name = pending.pop();
            Compiled compiled = project.get(name);
            if (compiled != null && reached.add(name)) {
                pending.addAll(compiled.uses());
            }
        }
        return reached;
    }

    private static Map<String, Compiled> readAll(Path classes) throws IOException {
        Map<String, Compiled> project = new TreeMap<>();
        for (Path file : Watcher.filesIn(classes)) {
            if (file.toString().endsWith(".class")) {
                byte[] bytes = Files.readAllBytes(file);
                // ASM refuses a version newer than itself, though names and methods are laid out as ever.
                bytes[6] = 0;
                bytes[7] = Opcodes.V17;
                ClassReader reader = new ClassReader(bytes);
                project.put(
                        reader.getClassName().replace('/', '.'), new Compiled(hasMain(reader), classesUsed(reader)));
            }
        }
        return project;
    }

    private static Set<String> classesUsed(ClassReader reader) {
        Set<String> names = new HashSet<>();
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int item = 1; item < reader.getItemCount(); item++) {
            int offset = reader.getItem(item);
            if (offset > 0 && reader.readByte(offset - 1) == CONSTANT_CLASS) {
                names.add(reader.readUTF8(offset, buffer).replace('/', '.'));
            }
        }
        return names;
    }

    /** Since Java 25 a main need be neither public nor static, but it needs the arguments to pass them on. */
    private static boolean hasMain(ClassReader reader) {
        var search = new ClassVisitor(Opcodes.ASM9) {
            boolean found;

            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                found |= name.equals("main")
                        && descriptor.equals("([Ljava/lang/String;)V")
                        && (access & Opcodes.ACC_PRIVATE) == 0;
                return null;
            }
        };
        reader.accept(search, ClassReader.SKIP_CODE);
        return search.found;
    }
}
