package dev.tenon.maven;

import static dev.tenon.maven.Executions.element;
import static dev.tenon.maven.Executions.items;
import static dev.tenon.maven.Executions.prepend;

import dev.tenon.processor.inputs.InputFiles;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * Adds Tenon's processor to a compilation, and keeps all that the project has configured. It goes first, as javac asks no
 * further processor once others have claimed every annotation.
 */
final class CompilerSetup {
    private static final String PROCESSOR = "dev.tenon.processor.McpProcessor";
    private static final String PATHS = "annotationProcessorPaths";
    private static final String NAMES = "annotationProcessors";
    private static final String ARGUMENTS = "compilerArgs";

    private CompilerSetup() {}

    static void addProcessor(PluginExecution compilation, SourceSet sources, MavenProject project, String version) {
        List<Xpp3Dom> paths = items(compilation, PATHS);
        if (paths.isEmpty() || ignoresPaths(project)) {
            // The project's processors are on its class path, which is known only once the build is under way.
            addArgument(compilation, "--processor-path=", "${" + sources.processorPathProperty() + "}");
        } else if (paths.stream().noneMatch(path -> path.toString().contains(">tenon-processor<"))) {
            prepend(
                    compilation,
                    PATHS,
                    element(
                            "path",
                            Stream.of(
                                    element("groupId", "dev.tenon"),
                                    element("artifactId", "tenon-processor"),
                                    element("version", version))));
        }
        List<String> names = values(compilation, NAMES);
        if (!names.isEmpty() && !names.contains(PROCESSOR)) {
            prepend(compilation, NAMES, element("annotationProcessor", PROCESSOR));
        }
        if (Executions.configuration(compilation).toString().contains("Xlint")) {
            // With any processor, javac warns of each annotation that none claims, which fails a build with -Werror.
            addArgument(compilation, "-Xlint:-processing", "");
        }
        addArgument(compilation, "-Atenon.root=", "${project.basedir}");
        addArgument(
                compilation,
                "-A" + InputFiles.OPTION + "=",
                sources.record(project, "inputs").toString());
    }

    /** Maven 3.8 defaults to version 3.1 of the compiler plugin, and the list of paths came with 3.5. */
    private static boolean ignoresPaths(MavenProject project) {
        String version = project.getPlugin("org.apache.maven.plugins:maven-compiler-plugin")
                .getVersion();
        return version != null && version.matches("3\\.[0-4]");
    }

    /** An argument of the project's own comes later, and so wins. */
    private static void addArgument(PluginExecution compilation, String option, String value) {
        if (values(compilation, ARGUMENTS).stream().noneMatch(argument -> argument.startsWith(option))) {
            prepend(compilation, ARGUMENTS, element("arg", option + value));
        }
    }

    private static List<String> values(PluginExecution compilation, String list) {
        return items(compilation, list).stream()
                .map(item -> String.valueOf(item.getValue()))
                .toList();
    }
}
