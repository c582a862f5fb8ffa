package dev.tenon.cli.internal.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.Setting;
import dev.tenon.cli.internal.contract.ContractCommand;
import dev.tenon.cli.internal.install.EntryProcess;
import dev.tenon.cli.internal.launch.ScratchFolder;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonNodes;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ServerInfo;
import dev.tenon.spi.settings.Environment;
import dev.tenon.spi.settings.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code bundle}. It works in a scratch folder, and moves the files into place once the bundle has answered. */
@Command(
        name = "bundle",
        description = "Pack this server and a Java runtime as an MCP Bundle (.mcpb).",
        sortOptions = false)
public final class BundleCommand implements Callable<Integer> {
    private final ServerInfo info;
    private final Supplier<List<Setting<?>>> settings;
    private final Supplier<List<String>> ownOptions;
    private final PrintStream out;

    @Option(names = "--out", paramLabel = "FILE", description = "The .mcpb file. Default: beside the jar.")
    @Nullable
    Path file;

    @Option(
            names = "--github",
            paramLabel = RegistryEntry.PLACEHOLDER,
            description = "The repository whose release will hold the bundle, for server.json.")
    @Nullable
    String github;

    @Option(
            names = "--author",
            paramLabel = "NAME",
            description = "Default: the repository's owner, or the server's name.")
    @Nullable
    String author;

    @Option(
            names = "--add-modules",
            paramLabel = "MODULE",
            split = ",",
            description = "Further modules of the JDK, which the server reaches by reflection or as services.")
    List<String> modules = new ArrayList<>();

    @Option(
            names = "--locales",
            paramLabel = "TAG",
            split = ",",
            description = "Keep only the data of these locales, such as en,de. Default: all.")
    List<String> locales = new ArrayList<>();

    /** Takes the server's own options as they were given, to pass on to it. */
    public BundleCommand(
            ServerInfo info, Supplier<List<Setting<?>>> settings, Supplier<List<String>> ownOptions, PrintStream out) {
        this.info = info;
        this.settings = settings;
        this.ownOptions = ownOptions;
        this.out = out;
    }

    @Override
    public Integer call() throws InterruptedException, NoSuchAlgorithmException {
        try {
            return bundle() ? 0 : 1;
        } catch (IOException e) {
            System.err.println("The bundle could not be written: " + e);
            return 1;
        }
    }

    private boolean bundle() throws IOException, InterruptedException, NoSuchAlgorithmException {
        Linker linker = new Linker(modules, locales);
        ServerJar jar = ServerJar.ofThisProcess();
        Platform platform = Platform.ofThisJvm();
        Path bundle = destination(jar, platform);
        Path folder = requireNonNull(bundle.getParent());
        String fileName = requireNonNull(bundle.getFileName()).toString();
        Path serverJson = folder.resolve("server.json");
        BundleManifest manifest = new BundleManifest(info, settings.get(), platform, ownOptions.get());
        RegistryEntry registry = new RegistryEntry(manifest, serverJson, github);
        boolean hasRepository = !registry.repository().equals(RegistryEntry.PLACEHOLDER);
        JsonObject manifestJson =
                manifest.toJson(contract(), requireNonNullElse(author, hasRepository ? registry.owner() : info.name()));
        Optional<byte[]> icon = manifest.icon();

        try (ScratchFolder scratch = ScratchFolder.in(folder)) {
            Path content = scratch.resolve("content");
            Files.createDirectories(content.resolve(BundleManifest.JAR).getParent());
            write(manifestJson, content.resolve("manifest.json"));
            if (!platform.isWindows()) {
                StartScript.write(content.resolve(BundleManifest.SCRIPT), info.name());
            }
            if (icon.isPresent()) {
                Files.write(content.resolve(BundleManifest.ICON), icon.get());
            }
            linker.link(jar.copyTo(content.resolve(BundleManifest.JAR)), content.resolve(BundleManifest.RUNTIME));
            Path draft = scratch.resolve(fileName);
            String sha256 = Archive.pack(content, draft);
            if (!serves(manifest, draft, scratch.resolve("as unpacked"))) {
                return false;
            }
            Path registryDraft = write(registry.toJson(fileName, sha256), scratch.resolve("server.json"));
            Files.move(draft, bundle, ATOMIC_MOVE);
            Files.move(registryDraft, serverJson, ATOMIC_MOVE);
        }
        out.printf(Locale.ROOT, "Wrote %s (%.1f MB) and %s.%n", bundle, Files.size(bundle) / 1e6, serverJson);
        if (!hasRepository) {
            System.err.println("To publish server.json, fill in its address with --github " + RegistryEntry.PLACEHOLDER
                    + ". The bundle is ready as it is.");
        }
        return true;
    }

    private Path destination(ServerJar jar, Platform platform) {
        if (file == null) {
            return jar.path()
                    .resolveSibling(info.name() + "-" + platform.system() + "-" + platform.processor() + ".mcpb");
        }
        // A host knows a bundle by this ending, and no slip replaces the jar or another file.
        if (!file.toString().endsWith(".mcpb") || Files.isDirectory(file)) {
            throw new UsageException("--out takes a file whose name ends in .mcpb, got " + file);
        }
        return file.toAbsolutePath().normalize();
    }

    /** This shell's variables stand for what a user would type into the host's form. */
    private static boolean serves(BundleManifest manifest, Path bundle, Path folder)
            throws IOException, InterruptedException {
        Archive.unpack(bundle, folder);
        Map<String, String> shell = Environment.ofProcess().variables();
        JsonObject variables = new JsonObject();
        manifest.settings().forEach(setting -> variables.set(setting.name(), shell.getOrDefault(setting.name(), "")));
        JsonObject entry = manifest.launch(folder + "/").set("env", variables).set("cwd", folder.toString());
        EntryProcess process = EntryProcess.ofBundle(JsonNodes.of(entry), manifest.settings());
        List<String> missing =
                process.missingSettings().stream().map(Setting::name).toList();
        return process.serves(
                List.of(),
                folder.resolveSibling("classes"),
                "no bundle was written. "
                        + (missing.isEmpty()
                                ? ""
                                : "If it needs " + String.join(", ", missing) + " to start, set that in this shell. ")
                        + "If it lacks a class of the JDK, name the module with --add-modules.");
    }

    private JsonObject contract() throws IOException {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        new ContractCommand(info.name(), new PrintStream(printed, true, UTF_8)).call();
        return JsonObject.from(Json.parse(printed.toString(UTF_8)));
    }

    private static Path write(JsonObject json, Path file) throws IOException {
        return Files.writeString(file, JsonNodes.of(json).toPrettyString() + "\n");
    }
}
