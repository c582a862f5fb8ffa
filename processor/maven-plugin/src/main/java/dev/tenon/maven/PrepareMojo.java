package dev.tenon.maven;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Has the project compiled afresh if a source, a prompt, a skill, a view or a dependency has changed. */
@Mojo(
        name = "prepare",
        defaultPhase = LifecyclePhase.PROCESS_RESOURCES,
        requiresDependencyResolution = ResolutionScope.COMPILE,
        threadSafe = true)
public final class PrepareMojo extends AbstractPrepareMojo {
    @Parameter(defaultValue = "${maven.main.skip}", readonly = true)
    boolean compilerSkips;

    /** Called by Maven. */
    public PrepareMojo() {}

    @Override
    void run() throws IOException, DependencyResolutionRequiredException {
        if (!compilerSkips) {
            prepare(
                    SourceSet.MAIN,
                    project.getCompileSourceRoots(),
                    project.getResources(),
                    project.getCompileClasspathElements(),
                    new CompilerOutput(
                            classes(), Path.of(project.getBuild().getDirectory(), "generated-sources", "annotations")));
        }
    }
}
