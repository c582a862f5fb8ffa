package dev.tenon.cli.internal.install;

import dev.tenon.internal.launch.UsageException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code install HOST}. */
@Command(name = "install", description = "Register this server with an MCP host.", sortOptions = false)
public final class InstallCommand implements Callable<Integer> {
    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    private final PrintStream out;
    private final Supplier<List<String>> ownOptions;

    @Parameters(
            paramLabel = "HOST",
            description = "claude-code, claude-desktop, cursor, vscode, windsurf, codex or gemini-cli.")
    String hostName = "";

    @Option(
            names = "--env",
            paramLabel = "NAME[=VALUE]",
            description = "Set a variable for the server. Without a value, copy it from this shell.")
    List<String> variables = new ArrayList<>();

    @Option(names = "--name", paramLabel = "NAME", description = "The entry's name. Default: the server's.")
    String name;

    @Option(names = "--project", description = "Write the current folder's configuration, not the user's.")
    boolean project;

    @Option(names = "--print", description = "Print the entry and change nothing.")
    boolean print;

    @Option(names = "--plain", description = "Leave out the JVM options for a quick start and little memory.")
    boolean plain;

    /** Takes the server's own options as they were given, to pass on to it. */
    public InstallCommand(String serverName, Supplier<List<String>> ownOptions, PrintStream out) {
        this.name = serverName;
        this.ownOptions = ownOptions;
        this.out = out;
    }

    @Override
    public Integer call() throws InterruptedException {
        Host host = Host.named(hostName);
        Path file = file(host);
        ConfigFile config = new ConfigFile(host, file);
        ObjectNode entry = entry(host, Tuning.without(Launch.jvmOptionsOf(config.entry(name))));
        String snippet = host.format().withEntry("", host.serversKey, name, entry);
        if (print) {
            System.err.println("For " + file + ":");
            out.print(snippet);
            return 0;
        }
        try {
            out.println(
                    config.install(name, entry)
                            ? "Registered " + name + " in " + file + ". Restart " + host.title + " to use it."
                            : name + " is already registered in " + file + ".");
            return 0;
        } catch (ConfigFile.Refusal refusal) {
            System.err.println(
                    file + " " + refusal.getMessage() + ", so it was left as it is. Add this entry yourself:");
            out.print(snippet);
            return 1;
        }
    }

    private Path file(Host host) {
        if (!project) {
            return host.userFile(Folders.ofThisUser());
        }
        if (host.projectFile == null) {
            throw new UsageException(host.title + " has no configuration for a project. Leave out --project.");
        }
        return Path.of(host.projectFile).toAbsolutePath();
    }

    /** The user's JVM options follow Tenon's, and so win. */
    private ObjectNode entry(Host host, List<String> usersOptions) throws InterruptedException {
        Map<String, String> environment = new LinkedHashMap<>();
        for (String variable : variables) {
            String[] parts = variable.split("=", 2);
            if (!VARIABLE.matcher(parts[0]).matches()) {
                throw new UsageException("--env takes NAME=VALUE or NAME, where NAME has only letters, digits and _.");
            }
            String value = parts.length == 2 ? parts[1] : System.getenv(parts[0]);
            if (value == null) {
                throw new UsageException(
                        parts[0] + " is not set in this shell. Give its value: --env " + parts[0] + "=VALUE.");
            }
            environment.put(parts[0], value);
        }
        Launch launch = Launch.ofThisProcess();
        ObjectNode entry = JsonNodeFactory.instance.objectNode();
        if (host.namesTransport()) {
            entry.put("type", "stdio");
        }
        entry.put("command", launch.java());
        Stream.of(tunedOptions(launch, environment, usersOptions), usersOptions, launch.program(), ownOptions.get())
                .flatMap(List::stream)
                .forEach(entry.putArray("args")::add);
        environment.forEach((variable, value) -> entry.withObjectProperty("env").put(variable, value));
        return entry;
    }

    private List<String> tunedOptions(Launch launch, Map<String, String> environment, List<String> usersOptions)
            throws InterruptedException {
        if (plain) {
            return List.of();
        }
        Path cache = Folders.ofThisUser().cache();
        Tuning tuning = new Tuning(launch, environment, cache);
        if (!print && !tuning.train()) {
            System.err.println(
                    "The JVM wrote no class-data archive in " + cache + ", so the server will take longer to start.");
        }
        return tuning.options(usersOptions);
    }
}
