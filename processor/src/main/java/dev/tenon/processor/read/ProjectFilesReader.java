package dev.tenon.processor.read;

import dev.tenon.processor.model.Feature;
import dev.tenon.processor.model.ProjectFiles;
import dev.tenon.processor.model.ServedClass;
import dev.tenon.processor.model.Skill;
import dev.tenon.processor.model.TypeDefinition;
import dev.tenon.processor.model.View;
import dev.tenon.processor.read.files.Exclusions;
import dev.tenon.processor.read.files.ProjectFolder;
import dev.tenon.processor.read.markdown.PromptFolder;
import dev.tenon.processor.read.skill.SkillFolder;
import dev.tenon.processor.read.view.ViewReader;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.Reading;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Reads the folders of prompts and skills that an {@code @McpServer} names, and the views of its tools. */
final class ProjectFilesReader {
    private final Reading reading;
    private final AnnotationUse server;
    private final Exclusions exclusions;
    private final List<String> folders = new ArrayList<>();

    ProjectFilesReader(Reading reading, AnnotationUse server) {
        this.reading = reading;
        this.server = server;
        this.exclusions =
                new Exclusions(server.list("exclude", String.class), server.site("exclude"), reading.report());
    }

    ProjectFiles read(List<ServedClass> classes) {
        if (server.hasUnresolvedValue()) {
            return ProjectFiles.NONE;
        }
        Set<String> toolNames = new TreeSet<>();
        classes.forEach(served -> served.tools().forEach(tool -> toolNames.add(tool.name())));
        Optional<String> promptTool = server.text("promptTool");
        promptTool.ifPresent(name -> {
            WireNames.check(WireNames.Kind.TOOL, name, server.site("promptTool"), reading.report());
            if (!toolNames.add(name)) {
                reading.report(
                        Rule.DUPLICATE_NAME,
                        server.site("promptTool"),
                        "A method is the tool " + name + " already. Rename one.");
            }
        });
        List<Feature.PromptFile> prompts = open(ProjectFolder.Kind.PROMPT, "prompts")
                .map(folder -> PromptFolder.read(folder, toolNames))
                .orElse(List.of());
        List<Skill> skills = open(ProjectFolder.Kind.SKILL, "skills")
                .map(folder -> new SkillFolder(folder, toolNames, otherNames(classes, prompts)).read())
                .orElse(List.of());
        if (!reading.report().hasErrors()) {
            exclusions.reportUnused();
        }
        ViewReader viewReader = new ViewReader(reading);
        List<View> views = viewReader.read(
                server.text("name").orElse(""),
                classes.stream().flatMap(served -> served.tools().stream()).toList());
        folders.addAll(viewReader.watched());
        return new ProjectFiles(
                folders, prompts, promptTool.orElse(""), server.text("skills").isPresent(), skills, views);
    }

    private Optional<ProjectFolder> open(ProjectFolder.Kind kind, String attribute) {
        Optional<String> written = server.text(attribute);
        written.ifPresent(folders::add);
        return written.flatMap(folder -> ProjectFolder.open(kind, folder, exclusions, server.site(attribute), reading));
    }

    /** The names of prompts, arguments and properties. */
    private static Set<String> otherNames(List<ServedClass> classes, List<Feature.PromptFile> files) {
        Set<String> names = new HashSet<>();
        files.forEach(file -> names.add(file.name()));
        for (ServedClass served : classes) {
            served.prompts().forEach(prompt -> names.add(prompt.name()));
            served.invocations().forEach(each -> each.parameters().forEach(parameter -> names.add(parameter.name())));
            for (TypeDefinition definition : served.types().definitions().values()) {
                if (definition instanceof TypeDefinition.Struct struct) {
                    struct.properties().forEach(property -> names.add(property.name()));
                }
            }
        }
        return names;
    }
}
