package dev.tenon.maven;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Does for the tests what {@code prepare} does for the main sources. */
@Mojo(
        name = "prepare-tests",
        defaultPhase = LifecyclePhase.PROCESS_TEST_RESOURCES,
        requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
public final class PrepareTestsMojo extends AbstractPrepareMojo {
    @Parameter(defaultValue = "${maven.test.skip}", readonly = true)
    boolean compilerSkips;

    /** Called by Maven. */
    public PrepareTestsMojo() {}

    @Override
    void run() throws IOException, DependencyResolutionRequiredException {
        if (!compilerSkips) {
            prepare(
                    SourceSet.TEST,
                    project.getTestCompileSourceRoots(),
                    project.getTestResources(),
                    project.getTestClasspathElements(),
                    new CompilerOutput(
                            Path.of(project.getBuild().getTestOutputDirectory()),
                            Path.of(project.getBuild().getDirectory(), "generated-test-sources", "test-annotations")));
        }
    }
}
