package dev.tenon.samples.databrickscli;

import dev.tenon.Setting;
import dev.tenon.ToolException;
import dev.tenon.spi.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The program {@code databricks}, aimed at one workspace. Since 1.0 it keeps a token under the name of a profile, and
 * most commands do not find that name by themselves, so every command is given it. No shell is involved.
 */
public final class DatabricksCli {
    public static final Setting<Optional<String>> PROFILE = Setting.text(
                    "DATABRICKS_CONFIG_PROFILE", "The CLI's profile, when several match the workspace.")
            .optional();

    private static final Duration TOKEN_LIMIT = Duration.ofMinutes(1);
    private static final Duration LOGIN_LIMIT = Duration.ofMinutes(5);

    /** The CLI itself gives a deployment 20 minutes. */
    private static final Duration COMMAND_LIMIT = Duration.ofHours(1);

    /** Failures that a login cannot cure. For all others, the CLI's own advice is to log in again. */
    private static final Pattern NOT_SIGNED_OUT =
            Pattern.compile("Use --profile|M2M authentication|dial tcp|deadline exceeded|x509:|unknown (flag|command)");

    /** The CLI ran, and said no. */
    public static final class Refusal extends ToolException {
        private static final long serialVersionUID = 1;

        Refusal(List<String> args, String reason) {
            super("`databricks " + args.get(0) + " " + args.get(1) + "` failed: " + reason);
        }
    }

    private final WorkspaceAddress workspace;
    private final Optional<String> chosen;
    private final Consumer<String> say;

    /**
     * Aims the CLI at a workspace.
     *
     * @param chosen the profile that the user named. Without one, it is found by the workspace's address.
     * @param say takes lines for the user, such as the link of a login
     */
    public DatabricksCli(WorkspaceAddress workspace, Optional<String> chosen, Consumer<String> say) {
        this.workspace = workspace;
        this.chosen = chosen;
        this.say = say;
    }

    /** The profile that commands run with. It is looked up each time, since a login elsewhere may have made it. */
    public Optional<Profile> profile() throws InterruptedException {
        return choose(profiles());
    }

    /** The user's token, or nothing when the user is signed out. */
    public Optional<Token> token(boolean forceRefresh) throws InterruptedException {
        Profiles profiles = profiles();
        Optional<String> profile = nameAmong(profiles);
        if (profile.isEmpty() && profiles.anyHasTheHost()) {
            // The CLI would take that profile, which is another workspace's or has no user's token.
            return Optional.empty();
        }
        List<String> args = new ArrayList<>(List.of("auth", "token", "--host", workspace.toString()));
        if (forceRefresh) {
            args.add("--force-refresh");
        }
        CliRun run = run(args, profile, TOKEN_LIMIT, line -> {});
        if (run.succeeded()) {
            return Optional.of(Token.of(JsonObject.from(run.json())));
        }
        if (forceRefresh && run.error().contains("unknown flag")) {
            return token(false);
        }
        if (NOT_SIGNED_OUT.matcher(run.error()).find()) {
            throw new Refusal(args, run.error());
        }
        return Optional.empty();
    }

    /** Opens the browser, and waits until the user has signed in there. It makes a profile if there is none. */
    public void login() throws InterruptedException {
        Profiles profiles = profiles();
        choose(profiles).filter(profile -> !profile.usesBrowser()).ifPresent(profile -> {
            throw new ToolException("The profile " + profile.name() + " has credentials of its own, which signing in"
                    + " would erase. Change or unset " + PROFILE + ".");
        });
        // Without a terminal, the CLI asks for no name and saves no profile.
        Optional<String> name = Optional.of(nameAmong(profiles).orElseGet(profiles::freeName));
        say.accept("Signing in to " + workspace + ". Continue in your browser.");
        CliRun run = run(List.of("auth", "login", "--host", workspace.toString()), name, LOGIN_LIMIT, say);
        if (!run.succeeded()) {
            throw new ToolException("Signing in to Databricks failed (" + run.error() + "). " + loginAdvice());
        }
    }

    /** A sentence on how to sign in by hand. */
    public String loginAdvice() {
        return "Run `databricks auth login --host " + workspace.quoted() + "` in a terminal, then try again.";
    }

    /** Runs a command, such as {@code workspace mkdirs PATH}, or throws {@link Refusal}. */
    public void run(String... args) throws InterruptedException {
        require(List.of(args));
    }

    /** Runs a command that prints an object, or throws {@link Refusal}. */
    public JsonObject object(String... args) throws InterruptedException {
        return JsonObject.from(json(args));
    }

    /** Runs a command that prints a list of objects, or throws {@link Refusal}. */
    public List<JsonObject> objects(String... args) throws InterruptedException {
        return new JsonObject().set("all", json(args)).objects("all");
    }

    private @Nullable Object json(String... args) throws InterruptedException {
        List<String> all = new ArrayList<>(List.of(args));
        all.addAll(List.of("--output", "json"));
        return require(all).json();
    }

    private CliRun require(List<String> args) throws InterruptedException {
        Optional<String> profile = nameAmong(profiles());
        CliRun run = run(args, profile, COMMAND_LIMIT, line -> {});
        if (!run.succeeded()) {
            throw new Refusal(args, run.error() + (profile.isEmpty() ? "\nNo profile matches. " + loginAdvice() : ""));
        }
        return run;
    }

    private Optional<Profile> choose(Profiles profiles) {
        return chosen.isPresent() ? profiles.named(chosen.get()) : profiles.match();
    }

    private Optional<String> nameAmong(Profiles profiles) {
        return choose(profiles).map(Profile::name).or(() -> chosen);
    }

    private Profiles profiles() throws InterruptedException {
        List<String> args = List.of("auth", "profiles", "--skip-validate", "--output", "json");
        CliRun run = CliRun.of(args, variables -> {}, TOKEN_LIMIT, line -> {});
        if (run.succeeded()) {
            return new Profiles(
                    JsonObject.from(run.json()).objects("profiles").stream()
                            .map(Profile::of)
                            .toList(),
                    workspace);
        }
        if (run.error().contains("No such command")) {
            throw new ToolException(
                    "The `databricks` on PATH is the legacy Python CLI, which cannot sign in. " + CliRun.INSTALL);
        }
        throw new Refusal(args, run.error());
    }

    private CliRun run(List<String> args, Optional<String> profile, Duration limit, Consumer<String> show)
            throws InterruptedException {
        List<String> all = new ArrayList<>(args);
        profile.ifPresent(name -> all.add("--profile=" + name));
        // Without a profile these name the workspace, as for a pipeline that has its credentials in variables.
        return CliRun.of(
                all,
                variables -> {
                    variables.put(
                            WorkspaceAddress.HOST.name(), workspace.origin().toString());
                    variables.keySet().removeAll(List.of(WorkspaceAddress.ID.name(), PROFILE.name()));
                    workspace.id().ifPresent(id -> variables.put(WorkspaceAddress.ID.name(), id));
                },
                limit,
                show);
    }
}
