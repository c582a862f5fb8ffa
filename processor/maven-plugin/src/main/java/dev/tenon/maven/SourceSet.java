package dev.tenon.maven;

import java.nio.file.Path;
import java.util.Optional;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;

/** The two compilations of a project. */
enum SourceSet {
    MAIN("compile", "prepare", "process-resources"),
    TEST("testCompile", "prepare-tests", "process-test-resources");

    private final String compilerGoal;
    final String prepareGoal;
    final String preparePhase;

    SourceSet(String compilerGoal, String prepareGoal, String preparePhase) {
        this.compilerGoal = compilerGoal;
        this.prepareGoal = prepareGoal;
        this.preparePhase = preparePhase;
    }

    Optional<PluginExecution> compilation(MavenProject project) {
        return Executions.find(project, "maven-compiler-plugin", compilerGoal);
    }

    /** The property in which the prepare goal leaves the processor path. */
    String processorPathProperty() {
        return "tenon." + compilerGoal + ".processorPath";
    }

    /** Where the plugin and the processor keep a record of the last compilation. */
    Path record(MavenProject project, String name) {
        return Path.of(project.getBuild().getDirectory(), "tenon", compilerGoal + "-" + name);
    }
}
