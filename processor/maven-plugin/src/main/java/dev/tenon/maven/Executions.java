package dev.tenon.maven;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Reads and changes the executions of Maven's own plugins. Each already holds its plugin's configuration too. */
final class Executions {
    private Executions() {}

    /** Returns the goal's default execution, or the one that a project has put in its place. */
    static Optional<PluginExecution> find(MavenProject project, String plugin, String goal) {
        List<PluginExecution> active = Stream.ofNullable(project.getPlugin("org.apache.maven.plugins:" + plugin))
                .flatMap(found -> found.getExecutions().stream())
                .filter(execution -> execution.getGoals().contains(goal))
                .filter(execution -> !"none".equals(execution.getPhase()) && !"".equals(execution.getPhase()))
                .toList();
        return active.stream()
                .filter(execution -> execution.getId().equals("default-" + goal))
                .findFirst()
                .or(() -> active.stream().findFirst());
    }

    /** Returns a copy, since projects can share what they inherit. */
    static Xpp3Dom configuration(PluginExecution execution) {
        return execution.getConfiguration() instanceof Xpp3Dom found
                ? new Xpp3Dom(found)
                : new Xpp3Dom("configuration");
    }

    static Optional<String> value(PluginExecution execution, String name) {
        return Optional.ofNullable(configuration(execution).getChild(name)).map(Xpp3Dom::getValue);
    }

    /** Maven takes a list as elements, or as one text with commas. */
    static List<Xpp3Dom> items(PluginExecution execution, String list) {
        Xpp3Dom found = configuration(execution).getChild(list);
        if (found != null && found.getChildCount() > 0) {
            return List.of(found.getChildren());
        }
        return value(execution, list).filter(text -> !text.isBlank()).stream()
                .flatMap(text -> Stream.of(text.split(",")))
                .map(text -> element("item", text))
                .toList();
    }

    static void set(PluginExecution execution, String name, String value) {
        set(execution, element(name, value));
    }

    static void prepend(PluginExecution execution, String list, Xpp3Dom item) {
        set(execution, element(list, Stream.concat(Stream.of(item), items(execution, list).stream())));
    }

    private static void set(PluginExecution execution, Xpp3Dom parameter) {
        Stream<Xpp3Dom> others = Stream.of(configuration(execution).getChildren())
                .filter(child -> !child.getName().equals(parameter.getName()));
        execution.setConfiguration(element("configuration", Stream.concat(others, Stream.of(parameter))));
    }

    static Xpp3Dom element(String name, String value) {
        Xpp3Dom element = new Xpp3Dom(name);
        element.setValue(value);
        return element;
    }

    static Xpp3Dom element(String name, Stream<Xpp3Dom> children) {
        Xpp3Dom element = new Xpp3Dom(name);
        children.forEach(element::addChild);
        return element;
    }
}
