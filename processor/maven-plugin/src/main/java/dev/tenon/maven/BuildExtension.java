package dev.tenon.maven;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;

/** Sets up each project that declares the plugin with {@code <extensions>true</extensions>}. */
public final class BuildExtension extends AbstractMavenLifecycleParticipant {
    static final String PLUGIN = "dev.tenon:tenon-maven-plugin";

    /** A project with one of these packages itself, and they expect the plain jar in its usual place. */
    private static final List<String> PACKAGERS = List.of(
            "spring-boot-maven-plugin",
            "maven-shade-plugin",
            "maven-assembly-plugin",
            "quarkus-maven-plugin",
            "micronaut-maven-plugin");

    /** Called by Maven. */
    public BuildExtension() {}

    @Override
    public void afterProjectsRead(MavenSession session) {
        for (MavenProject project : session.getProjects()) {
            Plugin tenon = project.getPlugin(PLUGIN);
            if (tenon != null && tenon.isExtensions() && setUp(session, project, tenon)) {
                serveOnDevProfile(session, tenon);
            }
        }
    }

    /** Returns whether the project compiles Java. */
    private static boolean setUp(MavenSession session, MavenProject project, Plugin tenon) {
        if (project.getPackaging().equals("pom")) {
            return false;
        }
        // Within a phase, goals run in the order of their plugins. Others may first have to write a view or a source.
        project.getBuild().removePlugin(tenon);
        project.getBuild().addPlugin(tenon);
        for (SourceSet sources : SourceSet.values()) {
            sources.compilation(project).ifPresent(compilation -> {
                CompilerSetup.addProcessor(compilation, sources, project, tenon.getVersion());
                bind(tenon, sources.prepareGoal, sources.preparePhase);
            });
        }
        bind(tenon, "check-contract", "verify");
        plainJar(session, project).ifPresent(plain -> {
            Executions.set(plain, "outputDirectory", "${project.build.directory}/plain");
            // Straight after the plain jar, so that the project's other steps find a jar in its usual place.
            bind(tenon, "jar", "package").setPriority(plain.getPriority());
        });
        return true;
    }

    /** Returns the step that writes the plain jar, unless the project has its own plans for that. */
    private static Optional<PluginExecution> plainJar(MavenSession session, MavenProject project) {
        String skip = session.getUserProperties()
                .getProperty(JarMojo.SKIP, project.getProperties().getProperty(JarMojo.SKIP));
        if (Boolean.parseBoolean(skip)
                || !project.getPackaging().equals("jar")
                || project.getBuildPlugins().stream().anyMatch(plugin -> PACKAGERS.contains(plugin.getArtifactId()))) {
            return Optional.empty();
        }
        return Executions.find(project, "maven-jar-plugin", "jar")
                .filter(plain -> plain.getId().equals("default-jar"))
                .filter(plain -> Stream.of("outputDirectory", "classifier")
                        .allMatch(name -> Executions.configuration(plain).getChild(name) == null));
    }

    private static PluginExecution bind(Plugin tenon, String goal, String phase) {
        String id = "default-" + goal;
        PluginExecution execution = tenon.getExecutions().stream()
                .filter(declared -> declared.getId().equals(id))
                .findFirst()
                .orElseGet(() -> {
                    PluginExecution added = new PluginExecution();
                    added.setId(id);
                    added.setConfiguration(tenon.getConfiguration());
                    tenon.addExecution(added);
                    tenon.flushExecutionMap();
                    return added;
                });
        execution.setGoals(List.of(goal));
        if (execution.getPhase() == null) {
            execution.setPhase(phase);
        }
        return execution;
    }

    /** Makes {@code -Pdev} without a goal mean {@code tenon:dev}, whether or not the project has such a profile. */
    private static void serveOnDevProfile(MavenSession session, Plugin tenon) {
        MavenProject top = session.getTopLevelProject();
        if (session.getGoals().isEmpty()
                && top.getDefaultGoal() == null
                && session.getRequest().getActiveProfiles().contains("dev")) {
            // The modules that the server depends on must be compiled first.
            String before = session.getProjects().size() > 1 ? "compile " : "";
            top.getBuild().setDefaultGoal(before + tenon.getId() + ":dev");
            // Otherwise Maven warns that there is no such profile.
            top.setInjectedProfileIds(PLUGIN, List.of("dev"));
        }
    }
}
