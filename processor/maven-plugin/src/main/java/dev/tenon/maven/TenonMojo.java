package dev.tenon.maven;

import dev.tenon.dev.BuildFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** What all goals share. */
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
abstract class TenonMojo extends AbstractMojo {
    @Parameter(defaultValue = "${project}", readonly = true)
    MavenProject project;

    @Parameter(defaultValue = "${session}", readonly = true)
    MavenSession session;

    @Parameter(defaultValue = "${plugin}", readonly = true)
    PluginDescriptor plugin;

    @Inject
    RepositorySystem repositories;

    abstract void run() throws IOException, MojoFailureException, DependencyResolutionRequiredException;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        try {
            run();
        } catch (BuildFailure e) {
            throw new MojoFailureException(e.getMessage());
        } catch (IOException | DependencyResolutionRequiredException e) {
            throw new MojoExecutionException(e.toString(), e);
        }
    }

    final Path classes() {
        return Path.of(project.getBuild().getOutputDirectory());
    }

    final boolean isStartedBySpringBoot() {
        return project.getArtifactMap().containsKey("dev.tenon:tenon-spring-boot-starter");
    }

    /** Returns the coordinates of one of Tenon's modules, at the plugin's version. */
    final String tenon(String artifactId) {
        return "dev.tenon:" + artifactId + ":" + plugin.getVersion();
    }

    /** Returns the jar with these coordinates, and those that it needs. */
    final List<Path> resolve(String coordinates) throws IOException {
        CollectRequest collect = new CollectRequest(
                new Dependency(new DefaultArtifact(coordinates), "runtime"), project.getRemoteProjectRepositories());
        try {
            return repositories
                    .resolveDependencies(session.getRepositorySession(), new DependencyRequest(collect, null))
                    .getArtifactResults()
                    .stream()
                    .map(result -> result.getArtifact().getFile().toPath())
                    .toList();
        } catch (DependencyResolutionException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
