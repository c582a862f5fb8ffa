package dev.tenon.cli.internal.install;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** A host's configuration file. It is replaced in one step or not at all. */
record ConfigFile(Host host, Path path) {
    private static final String BOM = "\uFEFF";

    /** Why the file was left as it is. The message follows the file's name. */
    static final class Refusal extends Exception {
        private static final long serialVersionUID = 1;

        Refusal(String message) {
            super(message);
        }
    }

    /** Returns a server's entry as it is saved, which is missing if there is none or {@link #install} would refuse the file. */
    JsonNode entry(String name) {
        try {
            return host.format()
                    .parse(plain(Files.readString(path)))
                    .path(host.serversKey)
                    .path(name);
        } catch (IOException | JacksonException unreadable) {
            return MissingNode.getInstance();
        }
    }

    private static String plain(String saved) {
        return saved.replaceFirst("^" + BOM, "").replace("\r\n", "\n");
    }

    /** Sets these members in a server's entry, and returns whether that changed anything. */
    boolean install(String name, ObjectNode members) throws Refusal {
        try {
            // A link, as dotfile managers make, must stay one.
            boolean exists = Files.exists(path, LinkOption.NOFOLLOW_LINKS);
            Path target = exists ? path.toRealPath() : path.toAbsolutePath();
            String saved = exists ? Files.readString(target) : "";
            Optional<String> edited = edit(plain(saved), name, members);
            if (edited.isPresent()) {
                String newline = saved.contains("\r\n") ? "\r\n" : "\n";
                replace(
                        target,
                        exists,
                        saved,
                        (saved.startsWith(BOM) ? BOM : "") + edited.get().replace("\n", newline));
            }
            return edited.isPresent();
        } catch (CharacterCodingException e) {
            throw new Refusal("is not UTF-8");
        } catch (IOException e) {
            throw new Refusal("cannot be replaced (" + e + ")");
        }
    }

    private Optional<String> edit(String text, String name, ObjectNode members) throws Refusal {
        ConfigFormat format = host.format();
        JsonNode before;
        try {
            before = format.parse(text);
        } catch (JacksonException e) {
            // The parser's own message may quote a secret from the file.
            throw new Refusal("does not parse"
                    + (e.getLocation() == null
                            ? ""
                            : " at line " + e.getLocation().getLineNr()));
        }
        JsonNode entry = before.path(host.serversKey).path(name);
        if (Stream.of("url", "serverUrl", "httpUrl").anyMatch(entry::has)) {
            throw new Refusal("has a remote server named " + name + " (choose another name with --name)");
        }
        JsonNode expected = before.deepCopy();
        ObjectNode expectedEntry = object(object(expected, host.serversKey), name);
        for (Map.Entry<String, JsonNode> member : members.properties()) {
            if (member.getValue() instanceof ObjectNode nested) {
                object(expectedEntry, member.getKey()).setAll(nested);
            } else {
                expectedEntry.set(member.getKey(), member.getValue());
            }
        }
        if (expected.equals(before)) {
            return Optional.empty();
        }
        // Editing text can go wrong on a layout that nobody foresaw, so the result must mean exactly what was intended.
        try {
            String edited = format.withEntry(text, host.serversKey, name, members);
            if (format.parse(edited).equals(expected)) {
                return Optional.of(edited);
            }
        } catch (JacksonException spoiled) {
            // Refused below.
        }
        throw new Refusal("lays out " + host.serversKey + " in a way that cannot be edited safely");
    }

    private static ObjectNode object(JsonNode parent, String name) throws Refusal {
        if (!(parent instanceof ObjectNode object) || !(parent.path(name).isObject() || !parent.hasNonNull(name))) {
            throw new Refusal("has no object where " + name + " belongs");
        }
        return object.withObjectProperty(name);
    }

    private static void replace(Path target, boolean exists, String saved, String text) throws IOException, Refusal {
        if (exists && !Files.isWritable(target)) {
            throw new Refusal("is read-only");
        }
        Path folder = Files.createDirectories(requireNonNull(target.getParent()));
        // A new file is for its owner alone, since it may hold secrets. A copy has the old one's owner and permissions.
        Path draft = Files.createTempFile(folder, ".tenon-", ".tmp");
        try {
            if (exists) {
                Files.copy(target, draft, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
            }
            Files.writeString(draft, text, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.SYNC);
            if (exists ? !Files.readString(target).equals(saved) : Files.exists(target)) {
                throw new Refusal("was changed by another program just now (try again)");
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
