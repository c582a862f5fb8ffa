package dev.tenon.samples.proxy.fake;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A shell script named {@code databricks}, with the flags, output and messages of the real CLI's {@code auth}. As
 * where there is a keyring, it keeps a token only under the name of a profile.
 */
public final class FakeCli {
    /** Every token begins with this, and ends in a number that counts from 1. */
    public static final String TOKEN_PREFIX = "eyJfake.secret.";

    /** The profile with which the user is signed in at first. */
    public static final String PROFILE = "team";

    private static final String SCRIPT = """
            #!/bin/sh
            cd "$(dirname "$0")" || exit 1
            fail() { echo "Error: $1" >&2; exit 1; }
            [ "$2" = profiles ] || echo "$*" >> calls
            cat > /dev/null # It would eat the proxy's messages, if it were given them.
            profile= url= force= previous=
            for arg; do
              case "$previous" in --profile) profile=$arg ;; --host) url=$arg ;; esac
              case "$arg" in --profile=*) profile=${arg#*=} ;; --force-refresh) force=yes ;; esac
              previous=$arg
            done
            host=${url%%[?]*}
            [ -f "$2.sh" ] && . "./$2.sh"
            if [ -f "profiles/$profile" ] && [ -n "$host" ]; then
              grep -qF "$host|" "profiles/$profile" || fail "--profile $profile conflicts with --host $host"
            fi
            case "$1 $2" in
            "auth token")
              profile=${profile:-$DATABRICKS_CONFIG_PROFILE}
              if [ -z "$profile" ]; then
                [ "$(grep -rlF "$host|" profiles | wc -l)" -le 1 ] ||
                  fail "several match $host. Use --profile to specify which profile to use"
                profile=$(basename "$(grep -rlF "$host|" profiles)")
              fi
              [ -f "keyring/$profile" ] || fail 'cache: databricks OAuth is not configured for this host.'
              n=$(cat serial)
              if [ -n "$force" ] || [ -f expiring ]; then n=$((n + 1)); echo $n > serial; fi
              printf '{\\n  "access_token": "PREFIX%s",\\n  "token_type": "Bearer",\\n  "expiry": "%s"\\n}' $n "$(cat expiry)"
              rm -f expiring; echo 2999-01-01T00:00:00.123456789+01:00 > expiry
              if [ -f short ]; then rm short; touch expiring; fi ;;
            "auth login")
              # Without a terminal it asks for no name, and then saves no profile.
              if [ -n "$profile" ]; then
                case "$url" in *[?]o=*) id=${url#*o=} ;; *) id=$(cut -d '|' -f 2 "profiles/$profile" 2> /dev/null) ;; esac
                echo "$host|$id|databricks-cli" > "profiles/$profile"; touch "keyring/$profile"
              fi
              echo "Opening in existing browser session." ;;
            "auth profiles")
              printf '{"profiles": ['; comma=
              for file in profiles/*; do
                [ -f "$file" ] || continue
                IFS='|' read -r host id type < "$file"
                printf '%s{"name": "%s", "host": "%s", "workspace_id": "%s", "auth_type": "%s"}' \\
                  "$comma" "${file#*/}" "$host" "$id" "$type"; comma=,
              done
              echo ']}' ;;
            *) fail "unknown command $1 for databricks" ;;
            esac
            """.replace("PREFIX", TOKEN_PREFIX);

    private final Path folder;
    private volatile int revokedUpTo;

    /** Writes the script into the folder. Its user is signed in to the workspace at this origin. */
    public FakeCli(Path folder, String workspace) throws IOException {
        this.folder = Files.createDirectories(folder);
        if (!Files.writeString(folder.resolve("databricks"), SCRIPT).toFile().setExecutable(true)) {
            throw new IOException("Cannot make a script executable in " + folder);
        }
        Files.createDirectories(folder.resolve("profiles"));
        Files.createDirectories(folder.resolve("keyring"));
        setProfile(PROFILE, workspace, "", "databricks-cli");
        write("keyring/" + PROFILE, "");
        write("calls", "");
        write("serial", "1");
        write("expiry", "2999-01-01T00:00:00Z");
    }

    /** Adds or replaces a profile. The type of one that signs in with the browser is "databricks-cli". */
    public void setProfile(String name, String origin, String workspaceId, String authType) throws IOException {
        write("profiles/" + name, origin + "|" + workspaceId + "|" + authType + "\n");
    }

    /** The value of PATH for the proxy. */
    public String path() {
        return folder + File.pathSeparator + System.getenv("PATH");
    }

    /** The arguments of each run so far, but those of {@code auth profiles}. */
    public List<String> calls() throws IOException {
        return Files.readAllLines(folder.resolve("calls"));
    }

    /** Makes {@code auth token} fail until {@code auth login} has run. */
    public void signOut() throws IOException {
        Files.deleteIfExists(folder.resolve("keyring/" + PROFILE));
    }

    /** Makes the next token one with 30 seconds left, which the run after it replaces. */
    public void issueShortLivedToken() throws IOException {
        write("expiry", Instant.now().plusSeconds(30).toString());
        write("short", "");
    }

    /** Makes the tokens so far invalid. Like the real CLI, the script keeps printing its last until it is forced. */
    public void revokeTokens() throws IOException {
        revokedUpTo =
                Integer.parseInt(Files.readString(folder.resolve("serial")).strip());
    }

    /** Runs shell code, in the script's folder, at the start of an {@code auth} command such as "login". */
    public void before(String command, String shell) throws IOException {
        write(command + ".sh", shell);
    }

    /** Whether the workspace would accept this token. */
    public boolean isValid(String token) {
        return token.matches(Pattern.quote(TOKEN_PREFIX) + "\\d+")
                && Integer.parseInt(token.substring(TOKEN_PREFIX.length())) > revokedUpTo;
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }
}
