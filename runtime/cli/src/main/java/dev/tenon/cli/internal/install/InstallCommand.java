package dev.tenon.cli.internal.install;

import static java.util.stream.Collectors.joining;

import dev.tenon.Setting;
import dev.tenon.cli.internal.install.Variables.Readers;
import dev.tenon.cli.internal.launch.LaunchCommand;
import dev.tenon.cli.internal.launch.LaunchScript;
import dev.tenon.spi.launch.Endpoint;
import dev.tenon.spi.server.ServerRuntime;
import dev.tenon.spi.settings.UsageException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code install HOST}. */
@Command(name = "install", description = "Register this server with an MCP host.", sortOptions = false)
public final class InstallCommand implements Callable<Integer> {
    private final PrintStream out;
    private final boolean usesJackson;
    private final Supplier<List<Setting<?>>> settings;
    private final Supplier<List<String>> ownOptions;
    private @Nullable LearningLaunch learning;

    @Parameters(
            paramLabel = "HOST",
            description = "claude-code, claude-desktop, cursor, vscode, windsurf, codex or gemini-cli.")
    String hostName = "";

    @Option(
            names = "--env",
            paramLabel = "NAME[=VALUE]",
            description = "Set a variable for the server. Without a value, copy it from this shell.")
    List<String> envOptions = new ArrayList<>();

    @Option(names = "--name", paramLabel = "NAME", description = "The entry's name. Default: the server's.")
    String name;

    @Option(names = "--project", description = "Write the current folder's configuration, not the user's.")
    boolean project;

    @Option(names = "--print", description = "Print the entry and change nothing.")
    boolean print;

    @Option(
            names = "--plain",
            description = "Start the JVM directly, with nothing for a quick start and little memory.")
    boolean plain;

    /** Takes the server's own options as they were given, to pass on to it. */
    public InstallCommand(
            ServerRuntime server,
            Supplier<List<Setting<?>>> settings,
            Supplier<List<String>> ownOptions,
            PrintStream out) {
        this.name = server.info().name();
        this.usesJackson = server.usesJackson();
        this.settings = settings;
        this.ownOptions = ownOptions;
        this.out = out;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Host host = Host.named(hostName);
        host.checkName(name);
        Path file = file(host);
        ConfigFile config = new ConfigFile(host, file);
        Readers readers = project ? Readers.PROJECT : config.othersCanRead() ? Readers.OTHER_USERS : Readers.OWNER;
        Variables variables = new Variables(envOptions, host, readers, settings.get());
        JsonNode saved = config.entry(name);
        ObjectNode members = members(host, variables, saved);
        String snippet = host.format().withEntry("", host.serversKey, name, variables.withoutSecrets(members));
        if (print) {
            System.err.println("For " + file + ":");
            out.print(snippet);
            return 0;
        }
        try {
            EntryProcess process = new EntryProcess(host, config.entryWith(name, members), settings.get());
            // Only the host reads an entry's file of variables.
            if (!saved.has("envFile")) {
                requireSettings(host, process);
            }
            String consequence = file + " was left as it is."
                    + " Give it the variables that it needs with --env, or see its entry with --print.";
            Path classList = Files.createTempFile("tenon-", ".classes");
            classList.toFile().deleteOnExit();
            if (!process.serves(usersOptions(saved), classList, consequence)) {
                return 1;
            }
            if (learning != null) {
                learning.train(process.builder(usersOptions(saved)), classList);
            }
            out.println(
                    config.install(name, members, !variables.storedSecrets().isEmpty())
                            ? "Registered " + name + " in " + file + ". Restart " + host.title + " to use it."
                            : name + " is already registered in " + file + ".");
            explainSecrets(host, variables, readers);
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

    private ObjectNode members(Host host, Variables variables, JsonNode saved) throws InterruptedException {
        LaunchCommand launch = LaunchCommand.ofThisProcess();
        ObjectNode members = JsonNodeFactory.instance.objectNode();
        if (host.namesTransport()) {
            members.put("type", "stdio");
        }
        List<String> usersOptions = launch.takesJvmOptions() ? usersOptions(saved) : List.of();
        List<String> command = plain || !launch.takesJvmOptions()
                ? List.of(launch.command())
                : tunedCommand(launch, variables.values(), saved);
        members.put("command", escape(host, command.get(0)));
        ArrayNode args = members.putArray("args");
        command.stream().skip(1).forEach(word -> args.add(escape(host, word)));
        // The user's options follow Tenon's, and so win. They were written for the host, so they are not escaped.
        usersOptions.forEach(args::add);
        // The flag wins over a transport that the server's code or the host's environment chooses.
        Stream.of(launch.program(), List.of(Endpoint.STDIO_FLAG), ownOptions.get())
                .flatMap(List::stream)
                .forEach(argument -> args.add(escape(host, argument)));
        variables.addTo(members, saved);
        return members;
    }

    private static List<String> usersOptions(JsonNode saved) {
        return DirectLaunch.withoutTunedOptions(LaunchCommand.jvmOptionsOf(saved));
    }

    private static String escape(Host host, String argument) {
        return host.expansion
                .escapeArgument(argument)
                .orElseThrow(() -> new UsageException(host.title + " would take part of " + argument
                        + " for a variable, and replace it. Use a path or value without ${...}."));
    }

    /** Returns the words that come before the user's JVM options. */
    private List<String> tunedCommand(LaunchCommand launch, Map<String, String> environment, JsonNode saved)
            throws InterruptedException {
        Folders folders = Folders.ofThisUser();
        List<String> usersOptions = usersOptions(saved);
        DirectLaunch direct = new DirectLaunch(launch, environment, folders.cache());
        if (LaunchScript.canStart(launch)
                && LearningLaunch.passesOn(environment.keySet())
                && LearningLaunch.passesOn(saved.path("env").propertyNames())
                && direct.acceptsOptions(usersOptions)) {
            LearningLaunch scripted = new LearningLaunch(launch, name, usersOptions, folders);
            if (print ? scripted.hasScript() : scripted.writeScript()) {
                learning = scripted;
                return scripted.command();
            }
        }
        if (!print) {
            direct.train(usesJackson);
        }
        return Stream.concat(Stream.of(launch.command()), direct.options(usersOptions).stream())
                .toList();
    }

    private static void requireSettings(Host host, EntryProcess process) {
        List<Setting<?>> missing = process.missingSettings();
        if (!missing.isEmpty()) {
            throw new UsageException(missing.stream()
                    .map(setting -> "The server needs " + setting + ", which " + host.title + " would not give it. "
                            + setting.description() + " Add --env " + setting
                            + (setting.isSecret() ? " to copy it from this shell." : "=VALUE."))
                    .collect(joining("\n")));
        }
    }

    private static void explainSecrets(Host host, Variables variables, Readers readers) {
        if (!variables.referenced().isEmpty()) {
            System.err.println("Others may read that file, so it only refers to "
                    + String.join(", ", variables.referenced()) + ", which must be set where " + host.title + " starts."
                    + (readers == Readers.PROJECT ? "" : " To store a value, chmod 600 the file and install again."));
        }
        if (readers == Readers.OTHER_USERS && !variables.storedSecrets().isEmpty()) {
            System.err.println("That file holds " + String.join(", ", variables.storedSecrets())
                    + ", so now only you can read it.");
        }
    }
}
