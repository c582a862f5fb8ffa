package dev.tenon.cli.internal.install;

import dev.tenon.Setting;
import dev.tenon.cli.internal.launch.LaunchScript;
import dev.tenon.spi.settings.Environment;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The process that a host would start for an entry, if the host itself was started from this shell. */
public final class EntryProcess {
    /** Hiding a value such as 1 or on would garble the text and protect nothing. */
    private static final int SHORTEST_SECRET = 4;

    private static final Duration TIME_TO_ANSWER = Duration.ofSeconds(60);

    private final Host host;
    private final List<Setting<?>> settings;
    private final JsonNode entry;
    private final Map<String, String> shell = Environment.ofProcess().variables();
    private final Map<String, String> variables = new HashMap<>();

    EntryProcess(Host host, JsonNode entry, List<Setting<?>> settings) {
        this.settings = settings;
        this.host = host;
        this.entry = entry;
        entry.path("env_vars")
                .valueStream()
                .map(name -> name.asString(name.path("name").asString("")))
                .filter(shell::containsKey)
                .forEach(name -> variables.put(name, shell.get(name)));
        entry.path("env")
                .forEachEntry(
                        (name, value) -> variables.put(name, host.expansion.expandValue(value.asString(""), shell)));
    }

    /** Claude Desktop is the host that installs bundles. */
    public static EntryProcess ofBundle(JsonNode entry, List<Setting<?>> settings) {
        return new EntryProcess(Host.CLAUDE_DESKTOP, entry, settings);
    }

    /** The required settings for which the process would have no value. */
    public List<Setting<?>> missingSettings() {
        Map<String, String> environment = builder(List.of()).environment();
        return settings.stream()
                .filter(setting -> setting.isRequired() && !setting.isSetIn(environment))
                .toList();
    }

    /**
     * Starts the process and returns whether it answers. If not, it says why on stderr.
     *
     * @param classList where a launch script has the JVM list the classes that it loads
     * @param consequence follows "The server did not answer, so"
     */
    public boolean serves(List<String> usersOptions, Path classList, String consequence) throws InterruptedException {
        ProcessBuilder server = builder(usersOptions);
        server.environment().put(LaunchScript.CLASS_LIST_VARIABLE, classList.toString());
        Optional<Handshake.Failure> failure = Handshake.attempt(server, TIME_TO_ANSWER);
        failure.ifPresent(failed -> {
            System.err.println("The server " + failed.reason() + ", so " + consequence);
            if (!failed.stderr().isBlank()) {
                System.err.println("It printed:");
                System.err.print(withoutSecrets(failed.stderr()).indent(2));
            }
        });
        return failure.isEmpty();
    }

    /** Leaves out those of the user's own JVM options that only the host can fill in. */
    ProcessBuilder builder(List<String> usersOptions) {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(
                        Stream.of(entry.path("command")), entry.path("args").valueStream())
                .map(JsonNode::asString)
                .filter(text -> !usersOptions.contains(text) || !expand(text).contains("${"))
                .map(this::expand)
                .toList());
        builder.environment().keySet().removeIf(name -> !host.passesOn(name));
        // With this, a jpackage launcher would take itself for its own second stage, and its arguments for the JVM's.
        builder.environment().remove("_JPACKAGE_LAUNCHER");
        builder.environment().putAll(variables);
        File folder = new File(expand(entry.path("cwd").asString(""))).getAbsoluteFile();
        return folder.isDirectory() ? builder.directory(folder) : builder;
    }

    private String expand(String text) {
        return host.expansion.expandArgument(text, shell);
    }

    /** Returns what the process printed, with a placeholder for the value of each declared secret and each of the entry's variables. */
    private String withoutSecrets(String printed) {
        Map<String, String> hidden = new HashMap<>();
        settings.stream()
                .filter(Setting::isSecret)
                .forEach(secret -> hidden.put(secret.name(), shell.getOrDefault(secret.name(), "")));
        hidden.putAll(variables);
        // A setting is read without the space around it.
        hidden.replaceAll((name, value) -> value.strip());
        List<Map.Entry<String, String>> longestFirst = hidden.entrySet().stream()
                .filter(variable -> variable.getValue().length() >= SHORTEST_SECRET)
                .sorted(Comparator.comparing(variable -> -variable.getValue().length()))
                .toList();
        String text = printed;
        for (Map.Entry<String, String> variable : longestFirst) {
            text = text.replace(variable.getValue(), Variables.placeholder(variable.getKey()));
        }
        return text;
    }
}
