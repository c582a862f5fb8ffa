package dev.tenon.processor.model;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a server takes from the project's files.
 *
 * @param folders where they were read, as the annotations give it
 * @param promptTool the name of the tool that offers the prompts, or empty
 * @param hasSkillFolder whether the server names one, even if it is empty
 */
public record ProjectFiles(
        List<String> folders,
        List<Feature.PromptFile> prompts,
        String promptTool,
        boolean hasSkillFolder,
        List<Skill> skills,
        List<View> views) {
    public static final ProjectFiles NONE = new ProjectFiles(List.of(), List.of(), "", false, List.of(), List.of());

    /** Each file once, sorted by URI. */
    public List<EmbeddedFile> embedded() {
        SortedMap<String, EmbeddedFile> byUri = new TreeMap<>();
        skills.forEach(skill -> skill.files().forEach(file -> byUri.put(file.uri(), file)));
        views.forEach(view -> byUri.put(view.uri(), view.file()));
        return List.copyOf(byUri.values());
    }

    /** The first file of each that have the same bytes, as tools that share a view do. The catalog counts them in this order. */
    public List<EmbeddedFile> distinctContents() {
        Set<String> digests = new HashSet<>();
        return embedded().stream().filter(file -> digests.add(file.digest())).toList();
    }
}
