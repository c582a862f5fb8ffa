package dev.tenon.samples.proxy.auth;

import dev.tenon.samples.proxy.rpc.Failure;
import dev.tenon.samples.proxy.rpc.Json;
import dev.tenon.samples.proxy.rpc.Log;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The {@code databricks auth} commands, for one workspace. */
public final class DatabricksCli {
    private static final Duration TOKEN_LIMIT = Duration.ofMinutes(1);
    private static final Duration LOGIN_LIMIT = Duration.ofMinutes(5);

    /** Failures that a login cannot cure. For all others, the CLI's own advice is to log in again. */
    private static final Pattern NOT_SIGNED_OUT =
            Pattern.compile("Use --profile|M2M authentication|dial tcp|deadline exceeded|x509:|unknown (flag|command)");

    private final String host;

    public DatabricksCli(String host) {
        this.host = host;
    }

    /** The user's token, or nothing when the user is signed out. */
    Optional<Token> token(boolean forceRefresh) throws Failure, InterruptedException {
        List<String> args = new ArrayList<>(List.of("token", "--host", host));
        if (forceRefresh) {
            args.add("--force-refresh");
        }
        CliRun run = CliRun.of(args, TOKEN_LIMIT, line -> {});
        if (run.succeeded()) {
            return Optional.of(Token.parse(run.output()));
        }
        String error = run.error();
        if (forceRefresh && error.contains("unknown flag")) {
            return token(false);
        }
        if (error.contains("No such command")) {
            throw new Failure(
                    "The `databricks` on PATH is the legacy Python CLI, which cannot sign in. " + CliRun.INSTALL);
        }
        if (NOT_SIGNED_OUT.matcher(error).find()) {
            throw new Failure("`databricks auth token` failed: " + error
                    + (error.contains("Use --profile")
                            ? ". For the proxy, name it in DATABRICKS_CONFIG_PROFILE."
                            : ""));
        }
        return Optional.empty();
    }

    /** Opens the browser, and waits until the user has signed in there. */
    void login() throws Failure, InterruptedException {
        List<String> args = new ArrayList<>(List.of("login", "--host", host));
        profile().ifPresent(name -> args.add("--profile=" + name));
        Log.say("Signing in to " + host + ". Continue in your browser.");
        CliRun run = CliRun.of(args, LOGIN_LIMIT, Log::say);
        if (!run.succeeded()) {
            throw new Failure("Signing in to Databricks failed (" + run.error() + "). " + loginAdvice());
        }
    }

    String loginAdvice() {
        return "Run `databricks auth login --host " + host + "` in a terminal, then try again.";
    }

    /**
     * The profile under which {@code auth token} will look. Without a terminal, {@code auth login} does not work it out,
     * and would store the token under the host.
     */
    private Optional<String> profile() throws Failure, InterruptedException {
        String chosen = System.getenv("DATABRICKS_CONFIG_PROFILE");
        if (chosen != null && !chosen.isEmpty()) {
            return Optional.of(chosen);
        }
        CliRun run = CliRun.of(List.of("profiles", "--skip-validate", "--output", "json"), TOKEN_LIMIT, line -> {});
        List<String> names = Json.read(run.output())
                .path("profiles")
                .valueStream()
                .filter(profile -> hostName(Json.string(profile.path("host"))).equalsIgnoreCase(hostName(host)))
                .map(profile -> Json.string(profile.path("name")))
                .toList();
        return names.size() == 1 ? Optional.of(names.get(0)) : Optional.empty();
    }

    private static String hostName(String url) {
        return url.replaceFirst("^\\w+://", "").replaceFirst("[/?].*", "");
    }
}
