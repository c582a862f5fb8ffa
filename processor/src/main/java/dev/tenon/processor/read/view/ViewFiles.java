package dev.tenon.processor.read.view;

import static java.util.Objects.requireNonNull;

import dev.tenon.processor.inputs.InputFiles;
import dev.tenon.processor.read.files.FileReport;
import dev.tenon.processor.read.files.MediaTypes;
import dev.tenon.processor.read.files.ProjectFolder;
import dev.tenon.processor.read.files.ProjectRoot;
import dev.tenon.processor.report.Report;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.StreamSupport;

/** Reads the files of one view. Whatever it reads is given to clients, so it reads only what is plainly the project's. */
final class ViewFiles {
    private static final long MAX_BYTES = 8 << 20;

    /** A text file, with Unix line ends and no byte-order mark. */
    record Text(String text, Place start) {}

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Loaded(Path file, byte[] bytes) {}

    private final Path root;
    private final Site site;
    private final Report report;
    private final InputFiles inputs;
    private final Set<String> watched = new TreeSet<>();
    private Path folder;
    private long bytesRead;

    ViewFiles(Path root, Site site, Report report, InputFiles inputs) {
        this.root = root;
        this.folder = root;
        this.site = site;
        this.report = report;
        this.inputs = inputs;
    }

    /** The folder of each file that was read. A file at the top stands for itself, as builds write below that folder. */
    Set<String> watched() {
        return watched;
    }

    /** Reads the view itself. */
    Optional<Text> page(String written) {
        Consumer<String> refuse = why -> report.add(Rule.BAD_VIEW, site, "The view " + written + " " + why);
        Optional<Text> page = load(root, written.replace('\\', '/'), refuse).flatMap(file -> decode(file, refuse));
        page.ifPresent(found -> folder = requireNonNull(found.start().file().getParent()));
        return page;
    }

    Optional<Text> text(Address address, Place place) {
        return load(address, place).flatMap(file -> decode(file, refusal(address, place)));
    }

    Optional<String> dataUri(Address address, Place place) {
        return load(address, place)
                .map(loaded -> "data:" + MediaTypes.of(loaded.file().toString(), loaded.bytes()) + ";base64,"
                        + Base64.getEncoder().encodeToString(loaded.bytes()) + address.fragment());
    }

    /** A leading slash means the view's folder, as it does in the output of a bundler. */
    private Optional<Loaded> load(Address address, Place place) {
        String path = address.path();
        Path base = path.startsWith("/") ? folder : requireNonNull(place.file().getParent());
        return load(base, path.replaceFirst("^/+", ""), refusal(address, place));
    }

    private static Consumer<String> refusal(Address address, Place place) {
        return why -> place.refuse("loads " + address + ", which " + why);
    }

    private Optional<Loaded> load(Path base, String path, Consumer<String> refuse) {
        try {
            Path file = base.resolve(path).normalize();
            Optional<String> refusal = whyNot(file);
            if (refusal.isPresent()) {
                refuse.accept(refusal.get());
                return Optional.empty();
            }
            boolean fitted = bytesRead <= MAX_BYTES;
            bytesRead += Files.size(file);
            if (bytesRead > MAX_BYTES) {
                if (fitted) {
                    refuse.accept("takes the view past 8 MiB. Load large files from a declared origin.");
                }
                return Optional.empty();
            }
            inputs.add(file);
            watched.add(nameOf(root.equals(file.getParent()) ? file : requireNonNull(file.getParent())));
            return Optional.of(new Loaded(file, Files.readAllBytes(file)));
        } catch (IOException | InvalidPathException e) {
            refuse.accept("cannot be read: " + e);
            return Optional.empty();
        }
    }

    private Optional<String> whyNot(Path file) throws IOException {
        if (!file.startsWith(root) || (Files.exists(file) && !file.toRealPath().startsWith(root.toRealPath()))) {
            return Optional.of("is outside the project, or a link that leads out of it. Put a copy in the project.");
        }
        if (!Files.isRegularFile(file)) {
            String near = ProjectRoot.suggestion(file, File::isFile);
            return Optional.of("is missing: there is no file " + nameOf(file) + "."
                    + (near.isEmpty() ? " Add it, or correct the path." : near));
        }
        // Package managers link into hidden folders, so of a link's target only the file's own name counts.
        boolean hidden = StreamSupport.stream(root.relativize(file).spliterator(), false)
                        .anyMatch(ProjectFolder::isHidden)
                || ProjectFolder.isHidden(requireNonNull(file.toRealPath().getFileName()));
        return hidden ? Optional.of("is hidden, and so is never served. Rename it.") : Optional.empty();
    }

    private Optional<Text> decode(Loaded loaded, Consumer<String> refuse) {
        Optional<String> text = MediaTypes.text(loaded.bytes());
        if (text.isEmpty()) {
            refuse.accept("is not UTF-8. Save it again with the encoding UTF-8.");
        }
        Place start = new Place(loaded.file(), 1, new FileReport(report, site, nameOf(loaded.file())));
        return text.map(each -> new Text(each.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n"), start));
    }

    private String nameOf(Path path) {
        return root.relativize(path).toString().replace(File.separatorChar, '/');
    }
}
