package dev.tenon.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.Setting;
import dev.tenon.cli.internal.bundle.BundleCommand;
import dev.tenon.cli.internal.contract.ContractCommand;
import dev.tenon.cli.internal.install.InstallCommand;
import dev.tenon.cli.spi.OwnOptions;
import dev.tenon.spi.launch.Launcher;
import dev.tenon.spi.launch.Modules;
import dev.tenon.spi.launch.StandardStreams;
import dev.tenon.spi.protocol.ServerInfo;
import dev.tenon.spi.server.ServerRuntime;
import dev.tenon.spi.settings.DeclaredSettings;
import dev.tenon.spi.settings.UsageException;
import dev.tenon.spi.transport.LocalClient;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Builds the command line from Tenon's commands and the server's own, and runs it. The launcher finds it by name. */
public final class PicocliModule implements Modules.CommandLineModule {
    @Override
    public int run(Launcher launcher, String[] args) {
        requireDecoded(args);
        // Describing the commands to picocli takes long, and a host's arguments are only options such as --demo.
        boolean onlyOptions = Stream.of(args).allMatch(arg -> arg.startsWith("--") && !arg.startsWith("--help"));
        return run(launcher, args, !onlyOptions);
    }

    private static int run(Launcher launcher, String[] args, boolean withCommands) {
        ServerRuntime server = launcher.server();
        ServerInfo info = server.info();
        PrintStream out = new PrintStream(StandardStreams.stdout(), true, UTF_8);
        CommandLine root = new CommandLine(new ServeCommand(launcher))
                .setResourceBundle(ServeCommand.defaults(server))
                .setCommandName(info.name());
        root.getCommandSpec().version(info.name() + " " + info.version());
        Set<CommandLine> builtIn = withCommands ? addCommands(root, server, out) : Set.of();
        server.registered(OwnOptions.class).forEach(own -> addOptions(own, root.getCommandSpec(), builtIn));

        return root.setOut(new PrintWriter(out, true, UTF_8))
                .setErr(new PrintWriter(System.err, true, UTF_8))
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(
                        (wrong, ignored) -> withCommands ? explain(wrong) : run(launcher, args, true))
                .setExecutionExceptionHandler(PicocliModule::explain)
                .setExecutionStrategy(parsed -> {
                    if (parsed.hasSubcommand()
                            && !builtIn.contains(
                                    parsed.subcommand().commandSpec().commandLine())) {
                        StandardStreams.release();
                    }
                    return new CommandLine.RunLast().execute(parsed);
                })
                .execute(args);
    }

    /** Returns those of the commands that are Tenon's. */
    private static Set<CommandLine> addCommands(CommandLine root, ServerRuntime server, PrintStream out) {
        ServerInfo info = server.info();
        LocalClient client = new LocalClient(server.connect(null));
        Definitions definitions = new Definitions(client);
        root.addSubcommand(new ListCommand(server, definitions, out))
                .addSubcommand(new CallCommand(definitions, client, out))
                .addSubcommand(new ReadCommand(client, out))
                .addSubcommand(new PromptCommand(definitions, client, out))
                .addSubcommand(new ContractCommand(info.name(), out));
        Supplier<List<Setting<?>>> settings = () -> DeclaredSettings.merge(server.registered(DeclaredSettings.class));
        Supplier<List<String>> ownOptions = () -> givenOwnOptions(root.getParseResult());
        root.addSubcommand(new InstallCommand(server, settings, ownOptions, out));
        root.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_FOOTER, help -> describe(settings.get(), help));
        Set<CommandLine> builtIn = new HashSet<>(root.getSubcommands().values());
        server.registered(OwnCommand.class).forEach(own -> root.addSubcommand(own.command()));
        // A server may have had a command of this name before Tenon did.
        if (!root.getSubcommands().containsKey("bundle")) {
            CommandLine bundle = new CommandLine(new BundleCommand(info, settings, ownOptions, out));
            root.addSubcommand(bundle);
            builtIn.add(bundle);
        }
        root.getSubcommands().values().forEach(command -> addHelp(command.getCommandSpec()));
        return builtIn;
    }

    private static String describe(List<Setting<?>> settings, CommandLine.Help help) {
        Map<String, String> rows = new LinkedHashMap<>();
        for (Setting<?> setting : settings) {
            String text = DeclaredSettings.describe(setting)
                    + (setting.isRequired() ? " Required." : "")
                    + (setting.isSecret() ? " Secret." : "");
            rows.put(setting.name(), text);
        }
        return rows.isEmpty() ? "" : help.createHeading("Environment variables:%n") + help.createTextTable(rows);
    }

    /** The options that apply to every command are the server's own. */
    private static List<String> givenOwnOptions(ParseResult parsed) {
        List<String> given = new ArrayList<>();
        for (ParseResult command = parsed; command != null; command = command.subcommand()) {
            for (OptionSpec option : command.matchedOptionsSet()) {
                if (option.scopeType() == ScopeType.INHERIT) {
                    option.originalStringValues()
                            .forEach(value -> given.add(
                                    option.longestName() + (option.arity().max() == 0 ? "" : "=" + value)));
                }
            }
        }
        return given;
    }

    /** The JVM decodes arguments by the locale, and what it could not decode is gone. */
    private static void requireDecoded(String[] args) {
        for (String arg : args) {
            if (arg.indexOf('\uFFFD') >= 0) {
                throw new UsageException("An argument has characters that the locale cannot decode: " + arg
                        + ". Use a UTF-8 locale, such as LC_ALL=C.UTF-8.");
            }
        }
    }

    private static void addHelp(CommandSpec command) {
        if (command.findOption("--help") == null) {
            command.addOption(OptionSpec.builder("--help")
                    .usageHelp(true)
                    .description("Show this help message and exit.")
                    .build());
        }
    }

    private static void addOptions(OwnOptions own, CommandSpec root, Set<CommandLine> builtIn) {
        CommandSpec spec = CommandSpec.forAnnotatedObject(own.annotated());
        String owner = own.annotated().getClass().getName();
        if (!spec.positionalParameters().isEmpty() || !spec.argGroups().isEmpty()) {
            throw new UsageException(
                    "Cli.options takes only plain options, but " + owner + " has parameters or groups. Use a command.");
        }
        for (OptionSpec option : spec.options()) {
            if (option.required() || option.defaultValue() != null) {
                throw new UsageException(option.longestName() + " in " + owner
                        + " is required or has a defaultValue, which a start without arguments would not apply."
                        + " Give the field an initial value instead.");
            }
            for (String name : option.names()) {
                if (root.findOption(name) != null) {
                    throw new UsageException(
                            name + " in " + owner + " is an option that the server has already. Rename it.");
                }
                // Otherwise each new option of Tenon's commands could break somebody's server.
                builtIn.stream()
                        .map(CommandLine::getCommandSpec)
                        .filter(command -> command.findOption(name) != null)
                        .forEach(command -> command.remove(command.findOption(name)));
            }
            root.addOption(option.toBuilder().scopeType(ScopeType.INHERIT).build());
        }
    }

    private static int explain(ParameterException wrong) {
        CommandLine command = wrong.getCommandLine();
        command.getErr().println(wrong.getMessage());
        UnmatchedArgumentException.printSuggestions(wrong, command.getErr());
        command.getErr().print(command.getHelp().fullSynopsis());
        command.getErr().println("Add --help for more.");
        return UsageException.EXIT_CODE;
    }

    private static int explain(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (!(failure instanceof UsageException || failure instanceof Definitions.ListFailedException)) {
            throw failure;
        }
        command.getErr().println(failure.getMessage());
        return failure instanceof UsageException ? UsageException.EXIT_CODE : 1;
    }
}
