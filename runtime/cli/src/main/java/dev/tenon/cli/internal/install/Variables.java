package dev.tenon.cli.internal.install;

import dev.tenon.Setting;
import dev.tenon.ToolException;
import dev.tenon.spi.settings.Environment;
import dev.tenon.spi.settings.UsageException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The variables of {@code --env}, and how each goes into an entry. One that is copied from the shell, or declared so, is a secret. */
final class Variables {
    static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    /** Who can read the file that the entry goes in. */
    enum Readers {
        OWNER,
        OTHER_USERS,
        /** A project's file is meant to be committed, so its permissions protect nothing. */
        PROJECT
    }

    private final Host host;
    private final Map<String, String> values = new LinkedHashMap<>();
    private final Map<String, String> written = new LinkedHashMap<>();
    private final List<String> storedSecrets = new ArrayList<>();
    private final List<String> referenced = new ArrayList<>();

    /** Throws {@link UsageException} for a variable that would not reach the server whole. No message has a value. */
    Variables(List<String> options, Host host, Readers readers, List<Setting<?>> settings) {
        this.host = host;
        Map<String, Optional<String>> typed = new LinkedHashMap<>();
        for (String option : options) {
            String[] parts = option.split("=", 2);
            if (!NAME.matcher(parts[0]).matches()) {
                throw new UsageException("--env takes NAME=VALUE or NAME, where NAME has only letters, digits and _.");
            }
            if (host.ignoresVariable(parts[0])) {
                throw new UsageException(host.title + " does not let an entry set " + parts[0] + ".");
            }
            typed.put(parts[0], parts.length == 2 ? Optional.of(parts[1]) : Optional.empty());
        }
        typed.forEach((name, value) -> value.ifPresentOrElse(given -> store(name, given), () -> copy(name, readers)));
        for (Setting<?> setting : settings) {
            if (values.containsKey(setting.name())) {
                check(setting);
            }
            if (setting.isSecret()
                    && typed.getOrDefault(setting.name(), Optional.empty()).isPresent()) {
                if (readers == Readers.PROJECT) {
                    throw new UsageException("A project's file must not hold the value of " + setting
                            + ", which is a secret. Set it in this shell, and use --env " + setting + ".");
                }
                storedSecrets.add(setting.name());
            }
        }
    }

    private void check(Setting<?> setting) {
        try {
            setting.read(values);
        } catch (ToolException malformed) {
            throw new UsageException(String.valueOf(malformed.getMessage()));
        }
    }

    private void store(String name, String value) {
        values.put(name, value);
        written.put(
                name,
                host.expansion
                        .escapeValue(value)
                        .orElseThrow(() -> new UsageException(host.title + " would take part of the value of " + name
                                + " for a variable, such as ${NAME}, and replace it. Use another value.")));
    }

    private void copy(String name, Readers readers) {
        String value = fromShell(name);
        Optional<String> reference = host.expansion.reference(name, value);
        if (readers != Readers.OWNER && (reference.isPresent() || host == Host.CODEX)) {
            values.put(name, value);
            referenced.add(name);
            reference.ifPresent(text -> written.put(name, text));
        } else if (readers == Readers.PROJECT) {
            throw new UsageException("A project's file must not hold the value of " + name + ", and " + host.title
                    + " would change that value if the file referred to it, because part of it looks like a variable."
                    + " Leave out --project.");
        } else {
            store(name, value);
            storedSecrets.add(name);
        }
    }

    private static String fromShell(String name) {
        String value = Environment.ofProcess().variables().get(name);
        if (value == null) {
            throw new UsageException(name + " is not set in this shell. Give its value: --env " + name + "=VALUE.");
        }
        if (value.indexOf('\uFFFD') >= 0) {
            throw new UsageException(name
                    + " has characters that the locale cannot decode. Use a UTF-8 locale, such as LC_ALL=C.UTF-8.");
        }
        return value;
    }

    /** The values as the server gets them. */
    Map<String, String> values() {
        return values;
    }

    /** The secrets whose values go in the file. */
    List<String> storedSecrets() {
        return storedSecrets;
    }

    /** The secrets that the host takes from its own environment. */
    List<String> referenced() {
        return referenced;
    }

    void addTo(ObjectNode members, JsonNode savedEntry) {
        written.forEach((name, text) -> members.withObjectProperty("env").put(name, text));
        if (host == Host.CODEX && !referenced.isEmpty()) {
            // Codex passes on the variables in this list, but a value in env would win.
            ArrayNode passedOn = members.putArray("env_vars");
            savedEntry.path("env_vars").forEach(passedOn::add);
            for (String name : referenced) {
                if (passedOn.valueStream().noneMatch(each -> each.asString("").equals(name))) {
                    passedOn.add(name);
                }
                if (savedEntry.path("env").has(name)) {
                    members.withObjectProperty("env").putNull(name);
                }
            }
        }
    }

    /** Returns a copy that is fit to print, with a placeholder for each secret. */
    ObjectNode withoutSecrets(ObjectNode members) {
        ObjectNode copy = members.deepCopy();
        storedSecrets.forEach(name -> copy.withObjectProperty("env").put(name, placeholder(name)));
        return copy;
    }

    static String placeholder(String name) {
        return "<value of " + name + ">";
    }
}
