package dev.tenon.processor.read.skill;

import static java.util.Objects.requireNonNull;

import dev.tenon.processor.model.EmbeddedFile;
import dev.tenon.processor.model.Skill;
import dev.tenon.processor.read.files.FileReport;
import dev.tenon.processor.read.files.MediaTypes;
import dev.tenon.processor.read.files.ProjectFolder;
import dev.tenon.processor.report.Rule;
import dev.tenon.spi.json.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Finds the skills in a folder and the folders below it, and reads their files. */
public final class SkillFolder {
    static final String MANIFEST = "SKILL.md";

    private static final int MAX_FILES = 512;
    private static final long MAX_BYTES = 16 << 20;

    private final ProjectFolder folder;
    private final SkillReferences references;
    private final SortedMap<String, Path> files = new TreeMap<>();

    /** By path. A skill shares these with those that lie within it. */
    private final Map<String, EmbeddedFile> embedded = new HashMap<>();

    /** Takes the server's tools, and its other names, which are no misspelt tools. */
    public SkillFolder(ProjectFolder folder, Set<String> toolNames, Set<String> otherNames) {
        this.folder = folder;
        this.references = new SkillReferences(toolNames, otherNames);
        folder.files().forEach((path, file) -> {
            // Hosts ask for the manifest by exactly that name.
            String proper = path.replaceFirst("(?i)(?<=^|/)skill\\.md$", MANIFEST);
            if (isOrdinaryFile(file, folder.reportOn(path))) {
                files.put(folder.files().containsKey(proper) ? path : proper, file);
            }
        });
    }

    /** Returns the skills that could be read, sorted by path. */
    public List<Skill> read() {
        if (files.containsKey(MANIFEST)) {
            folder.reportOn(MANIFEST)
                    .add(
                            Rule.BAD_SKILL,
                            "is in no skill's folder. Move it and its files to a folder that has the skill's name.");
            return List.of();
        }
        List<String> roots = files.keySet().stream()
                .filter(path -> path.endsWith("/" + MANIFEST))
                .map(path -> path.substring(0, path.length() - MANIFEST.length()))
                .toList();
        Set<String> strays = new TreeSet<>(files.keySet());
        roots.forEach(root -> strays.removeAll(below(root).keySet()));
        strays.stream()
                .filter(path -> !path.toLowerCase(Locale.ROOT).matches("(.*/)?readme\\.md"))
                .forEach(
                        path -> folder.reportOn(path)
                                .add(
                                        Rule.SKIPPED_FILE,
                                        "is in no folder that has a SKILL.md, so it is not served. Add one, or add the file to exclude."));
        // The innermost skill comes first, as it is the one that a shared file belongs to.
        return roots.stream()
                .sorted(Comparator.<String>reverseOrder())
                .flatMap(root -> readSkill(root).stream())
                .sorted(Comparator.comparing(Skill::uri))
                .toList();
    }

    private SortedMap<String, Path> below(String root) {
        return files.subMap(root, root + Character.MAX_VALUE);
    }

    /** A link could otherwise publish any file of the machine that builds the server. */
    private boolean isOrdinaryFile(Path file, FileReport report) {
        try {
            if (!folder.files()
                    .containsKey(ProjectFolder.pathBelow(folder.directory().toRealPath(), file.toRealPath()))) {
                report.add(
                        Rule.BAD_SKILL,
                        "is a link that leads out of " + folder.written()
                                + ", or to a file that is left out. Put a copy in its place.");
                return false;
            }
            if (!Files.isRegularFile(file)) {
                report.add(Rule.BAD_SKILL, "is not an ordinary file. Remove it.");
                return false;
            }
            return true;
        } catch (IOException e) {
            report.add(Rule.BAD_SKILL, "cannot be read, or is a link to nothing: " + e);
            return false;
        }
    }

    private Optional<Skill> readSkill(String root) {
        FileReport report = folder.reportOn(root + MANIFEST);
        try {
            if (!isWithinLimits(root, report)) {
                return Optional.empty();
            }
            Optional<String> text = MediaTypes.text(Files.readAllBytes(requireNonNull(files.get(root + MANIFEST))));
            if (text.isEmpty()) {
                report.add(Rule.BAD_SKILL, "is not UTF-8. Save it again with the encoding UTF-8.");
                return Optional.empty();
            }
            String name = root.substring(root.lastIndexOf('/', root.length() - 2) + 1, root.length() - 1);
            if (!root.matches("[A-Za-z0-9_.-]+/.*") && !root.equals(name + "/")) {
                report.add(
                        Rule.BAD_SKILL,
                        "lies in a folder whose name cannot begin a URI. Use ASCII letters, digits, _ and -.");
            }
            Optional<JsonObject> frontMatter = new SkillFrontMatter(report).read(text.get(), name);
            List<EmbeddedFile> own = new ArrayList<>();
            for (String path : below(root).keySet()) {
                if (!embedded.containsKey(path)) {
                    embedded.put(
                            path,
                            embed(
                                    root,
                                    path,
                                    name,
                                    frontMatter
                                            .map(each -> each.text("description"))
                                            .orElse("")));
                }
                own.add(embedded.get(path));
            }
            return frontMatter.map(
                    each -> new Skill(uriOf(root + MANIFEST), name, each, own, folder.site(), report.path()));
        } catch (IOException e) {
            report.add(Rule.BAD_SKILL, "has a file that cannot be read: " + e);
            return Optional.empty();
        }
    }

    private boolean isWithinLimits(String root, FileReport report) throws IOException {
        long bytes = 0;
        for (Path file : below(root).values()) {
            bytes += Files.size(file);
        }
        int count = below(root).size();
        if (count > MAX_FILES || bytes > MAX_BYTES) {
            report.add(
                    Rule.BAD_SKILL,
                    1,
                    "has " + count + " files of " + bytes + " bytes in all, and hosts take at most " + MAX_FILES
                            + " files and 16 MiB. Remove some, or add them to exclude.");
        }
        return count <= MAX_FILES && bytes <= MAX_BYTES;
    }

    private EmbeddedFile embed(String root, String path, String skillName, String description) throws IOException {
        byte[] bytes = Files.readAllBytes(requireNonNull(files.get(path)));
        String mimeType = MediaTypes.of(path, bytes);
        Optional<String> text = MediaTypes.text(bytes);
        String relative = path.substring(root.length());
        if (mimeType.equals("text/markdown") && text.isPresent()) {
            Set<String> paths = below(root).keySet().stream()
                    .map(each -> each.substring(root.length()))
                    .collect(Collectors.toCollection(TreeSet::new));
            references.check(text.get(), relative, paths, folder.reportOn(path));
        }
        boolean isManifest = relative.equals(MANIFEST);
        return EmbeddedFile.of(
                uriOf(path),
                isManifest ? skillName : skillName + "/" + relative,
                isManifest ? description : "",
                mimeType,
                bytes,
                text.isPresent());
    }

    private static String uriOf(String path) {
        try {
            return "skill:/" + new URI(null, null, "/" + path, null).toASCIIString();
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
