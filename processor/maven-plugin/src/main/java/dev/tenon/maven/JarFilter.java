package dev.tenon.maven;

import java.util.List;
import org.apache.maven.artifact.Artifact;
import org.codehaus.plexus.util.SelectorUtils;

/** Leaves a dependency's files out of the runnable jar. It is written as a filter of the shade plugin is. */
public final class JarFilter {
    /** {@code groupId:artifactId}, where {@code *} matches anything. */
    String artifact = "*";

    List<String> includes = List.of("**");
    List<String> excludes = List.of();

    /** Called by Maven. */
    public JarFilter() {}

    boolean keeps(Artifact dependency, String entry) {
        return !SelectorUtils.match(artifact, dependency.getGroupId() + ":" + dependency.getArtifactId())
                || (matches(includes, entry) && !matches(excludes, entry));
    }

    private static boolean matches(List<String> patterns, String entry) {
        return patterns.stream().anyMatch(pattern -> SelectorUtils.matchPath(pattern, entry, "/", true));
    }

    @Override
    public String toString() {
        return artifact + " " + includes + " " + excludes;
    }
}
