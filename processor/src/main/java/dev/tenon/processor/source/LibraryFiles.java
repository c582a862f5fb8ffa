package dev.tenon.processor.source;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleFinder;
import java.net.URI;
import java.net.URLConnection;
import java.util.Optional;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** Reads files from the jar or folder that holds a compiled type. */
record LibraryFiles(Compilation compilation) {
    /** The class file of a type that is not in source, if the compiler can show it. */
    Optional<byte[]> classFile(TypeElement type) {
        String path = compilation.elements().getBinaryName(type).toString().replace('.', '/') + ".class";
        try (InputStream in = path.startsWith("java/")
                ? ClassLoader.getSystemResourceAsStream(path)
                : locate(type).openInputStream()) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
        } catch (IOException | IllegalArgumentException notThere) {
            return Optional.empty();
        }
    }

    /** A file from the jar or folder that holds a type. */
    Optional<byte[]> beside(TypeElement type, String path) {
        try (InputStream in = compilation
                .filer()
                .getResource(StandardLocation.CLASS_PATH, "", path)
                .openInputStream()) {
            return Optional.of(in.readAllBytes());
        } catch (IOException | IllegalArgumentException notFound) {
            return readThroughUri(type, path);
        }
    }

    /** Unlike ecj, javac finds nothing in a jar's META-INF, but it tells where the class file lies. */
    private Optional<byte[]> readThroughUri(TypeElement type, String path) {
        try {
            String classUri = locate(type).toUri().toASCIIString();
            int segments = compilation.elements().getBinaryName(type).toString().split("\\.", -1).length;
            String root = classUri.replaceFirst("(/[^/]*){" + segments + "}$", "/");
            URLConnection file = URI.create(root + path).toURL().openConnection();
            // A cached jar would stay open, and go stale, in a build daemon.
            file.setUseCaches(false);
            try (InputStream in = file.getInputStream()) {
                return Optional.of(in.readAllBytes());
            }
        } catch (IOException | IllegalArgumentException notThere) {
            return Optional.empty();
        }
    }

    private FileObject locate(TypeElement type) throws IOException {
        String binaryName = compilation.elements().getBinaryName(type).toString();
        String file = binaryName.substring(binaryName.lastIndexOf('.') + 1) + ".class";
        ModuleElement module = compilation.elements().getModuleOf(type);
        if (module != null
                && !module.isUnnamed()
                && ModuleFinder.ofSystem()
                        .find(module.getQualifiedName().toString())
                        .isPresent()) {
            throw new FileNotFoundException("The JDK is on no path, and javac fails when asked for " + file);
        }
        return module == null || module.isUnnamed()
                ? compilation.filer().getResource(StandardLocation.CLASS_PATH, compilation.packageOf(type), file)
                : compilation
                        .filer()
                        .getResource(
                                StandardLocation.MODULE_PATH,
                                module.getQualifiedName() + "/" + compilation.packageOf(type),
                                file);
    }
}
