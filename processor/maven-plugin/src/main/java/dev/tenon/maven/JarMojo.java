package dev.tenon.maven;

import dev.tenon.dev.MainClass;
import dev.tenon.dev.ReplaceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProjectHelper;
import org.jspecify.annotations.Nullable;

/**
 * Joins the plain jar and its dependencies in a runnable jar. A host may be running the last one, so the new one takes its
 * place by a rename. A module without a server of its own to start, or a main class, gets its plain jar there.
 */
@Mojo(
        name = "jar",
        defaultPhase = LifecyclePhase.PACKAGE,
        requiresDependencyResolution = ResolutionScope.RUNTIME,
        threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class JarMojo extends TenonMojo {
    static final String SKIP = "tenon.skipJar";

    /** The class that starts the server. By default it is found. */
    @Parameter(property = "tenon.mainClass")
    @Nullable
    String mainClass;

    /** Which files of the dependencies to keep. */
    @Parameter
    List<JarFilter> filters = List.of();

    /** Installs and deploys the runnable jar in place of the plain one, not beside it with the classifier runnable. */
    @Parameter(property = "tenon.replaceArtifact")
    boolean replaceArtifact;

    @Inject
    MavenProjectHelper projectHelper;

    /** Called by Maven. */
    public JarMojo() {}

    @Override
    void run() throws IOException, MojoFailureException {
        Path target =
                Path.of(project.getBuild().getDirectory(), project.getBuild().getFinalName() + ".jar");
        if (project.getArtifact().getFile() == null
                || project.getArtifact().getFile().equals(target.toFile())) {
            // The jar plugin has skipped an empty module, or this goal has already run.
            return;
        }
        Path plain = project.getArtifact().getFile().toPath();
        if (Files.isDirectory(plain)) {
            getLog().info("There is no plain jar to make a runnable one from.");
            return;
        }
        Optional<String> main = mainClass(plain);
        if (main.isPresent()) {
            write(plain, main.get(), target);
        } else if (!Files.exists(target) || Files.mismatch(plain, target) >= 0) {
            ReplaceFiles.replace(target, plain);
        }
        if (main.isEmpty() || replaceArtifact) {
            project.getArtifact().setFile(target.toFile());
        } else {
            projectHelper.attachArtifact(project, "jar", "runnable", target.toFile());
        }
    }

    /** An application that gains a server keeps the main class that its manifest has. */
    private Optional<String> mainClass(Path plain) throws IOException {
        if (mainClass != null || isStartedBySpringBoot() || !MainClass.hasServer(classes())) {
            return Optional.ofNullable(mainClass);
        }
        try (JarFile jar = new JarFile(plain.toFile())) {
            String own = jar.getManifest().getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
            return Optional.of(own != null ? own : MainClass.find(classes()));
        }
    }

    private void write(Path plain, String main, Path target) throws IOException, MojoFailureException {
        List<Artifact> dependencies = project.getArtifacts().stream()
                .filter(dependency -> dependency.getArtifactHandler().isAddedToClasspath())
                // A build that also runs the tests may have resolved more.
                .filter(dependency -> List.of("compile", "runtime").contains(dependency.getScope()))
                .toList();
        if (fingerprint(plain, main, dependencies, target).isUnchanged()) {
            getLog().info(target + " is up to date.");
            return;
        }
        Path staged = Path.of(project.getBuild().getDirectory(), "tenon", "runnable.jar");
        try (RunnableJar jar = new RunnableJar(plain, main, staged)) {
            for (Artifact dependency : dependencies) {
                jar.add(
                        dependency.getFile().toPath(),
                        entry -> filters.stream().allMatch(filter -> filter.keeps(dependency, entry)));
            }
            if (!jar.has(main.replace('.', '/') + ".class")) {
                throw new MojoFailureException(
                        "The main class " + main + " does not exist. Correct its name in the POM.");
            }
        }
        ReplaceFiles.replace(target, staged);
        Files.delete(staged);
        fingerprint(plain, main, dependencies, target).save();
        getLog().info("Built " + target + ", which starts " + main);
    }

    private Fingerprint fingerprint(Path plain, String main, List<Artifact> dependencies, Path target)
            throws IOException {
        Fingerprint fingerprint =
                new Fingerprint(Path.of(project.getBuild().getDirectory(), "tenon", "jar-fingerprint"));
        fingerprint.add("main", main);
        fingerprint.add("filters", filters);
        fingerprint.addContent(plain);
        fingerprint.addTimes(plugin.getPluginArtifact().getFile().toPath());
        for (Artifact dependency : dependencies) {
            fingerprint.addTimes(dependency.getFile().toPath());
        }
        fingerprint.addTimes(target);
        return fingerprint;
    }
}
