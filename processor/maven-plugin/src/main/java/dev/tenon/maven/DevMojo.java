package dev.tenon.maven;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.dev.Fork;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.Processor;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.cli.CommandLineUtils;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** Serves the project with live reload. Of several modules, it serves the last that Maven builds. */
@Mojo(name = "dev", requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME, threadSafe = true)
public final class DevMojo extends TenonMojo {
    /** The server's arguments. Quotes keep words together. */
    @Parameter(property = "args")
    String args = "";

    /** The class that starts the server. By default it is found. */
    @Parameter(property = "tenon.mainClass")
    @Nullable
    String mainClass;

    /** Called by Maven. */
    public DevMojo() {}

    @Override
    void run() throws IOException, MojoFailureException, DependencyResolutionRequiredException {
        List<MavenProject> modules = session.getProjects().stream()
                .filter(module ->
                        !module.getPackaging().equals("pom") && module.getPlugin(BuildExtension.PLUGIN) != null)
                .toList();
        if (!modules.isEmpty() && !project.equals(modules.get(modules.size() - 1))) {
            return;
        }
        if (isStartedBySpringBoot()) {
            throw new MojoFailureException(
                    "Spring Boot starts this server, so Tenon cannot reload it. Use spring-boot:run instead.");
        }
        List<String> arguments = new ArrayList<>(List.of(requireNonNullElse(mainClass, "-")));
        try {
            arguments.addAll(List.of(CommandLineUtils.translateCommandline(args)));
        } catch (Exception unbalancedQuotes) {
            throw new MojoFailureException("-Dargs has a quote that is not closed: " + args, unbalancedQuotes);
        }
        try {
            Fork.serveAndExit(project.getBasedir().toPath(), classPath(), arguments);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    /** The project's own versions come first, as in its jar. Live reload finds processors only on the class path. */
    private List<Path> classPath() throws IOException, DependencyResolutionRequiredException {
        Set<Path> entries = new LinkedHashSet<>();
        project.getRuntimeClasspathElements().forEach(entry -> entries.add(Path.of(entry)));
        project.getCompileClasspathElements().forEach(entry -> entries.add(Path.of(entry)));
        entries.remove(classes());
        entries.addAll(resolve(tenon("tenon-dev")));
        for (Xpp3Dom path : SourceSet.MAIN
                .compilation(project)
                .map(compilation -> Executions.items(compilation, "annotationProcessorPaths"))
                .orElse(List.of())) {
            Optional<String> coordinates = coordinatesOf(path);
            if (coordinates.isPresent()) {
                entries.addAll(processorJars(coordinates.get()));
            }
        }
        return List.copyOf(entries);
    }

    /** Leaves out a plugin for javac, such as Error Prone, but not what extends a processor, such as Lombok's binding. */
    private List<Path> processorJars(String coordinates) throws IOException {
        List<Path> jars = resolve(coordinates);
        try (URLClassLoader own =
                new URLClassLoader(new URL[] {jars.get(0).toUri().toURL()}, null)) {
            if (own.findResource("META-INF/services/" + Processor.class.getName()) != null) {
                return jars;
            }
            return own.findResource("META-INF/services/com.sun.source.util.Plugin") == null
                    ? jars.subList(0, 1)
                    : List.of();
        }
    }

    /** A path may leave its version to dependency management. */
    private Optional<String> coordinatesOf(Xpp3Dom path) {
        String key = path.getChild("groupId").getValue() + ":"
                + path.getChild("artifactId").getValue();
        return Optional.ofNullable(path.getChild("version"))
                .map(Xpp3Dom::getValue)
                .or(() -> Optional.ofNullable(project.getManagedVersionMap().get(key + ":jar"))
                        .map(Artifact::getVersion))
                .map(version -> key + ":" + version);
    }
}
