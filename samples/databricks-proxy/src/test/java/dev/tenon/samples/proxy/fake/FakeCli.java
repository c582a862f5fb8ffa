package dev.tenon.samples.proxy.fake;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;

/** A shell script named {@code databricks}, with the flags, output and messages of the real CLI's {@code auth}. */
public final class FakeCli {
    /** Every token begins with this, and ends in a number that counts from 1. */
    public static final String TOKEN_PREFIX = "eyJfake.secret.";

    private static final String SCRIPT = """
            #!/bin/sh
            cd "$(dirname "$0")" || exit 1
            echo "$*" >> calls
            cat > /dev/null # It would eat the proxy's messages, if it were given them.
            [ -f "$2.sh" ] && . "./$2.sh"
            case "$1 $2" in
            "auth token")
              if [ -f signed-out ]; then
                echo 'Error: cache: databricks OAuth is not configured for this host. no cached credentials;' \\
                  'run `databricks auth login` to sign in' >&2
                exit 1
              fi
              n=$(cat serial)
              if [ "$5" = --force-refresh ] || [ -f expiring ]; then n=$((n + 1)); echo $n > serial; fi
              printf '{\\n  "access_token": "PREFIX%s",\\n  "token_type": "Bearer",\\n  "expiry": "%s"\\n}' $n "$(cat expiry)"
              rm -f expiring; echo 2999-01-01T00:00:00.123456789+01:00 > expiry
              if [ -f short ]; then rm short; touch expiring; fi ;;
            "auth login") rm -f signed-out; echo "Opening in existing browser session." ;;
            "auth profiles") echo '{"profiles": []}' ;;
            *) echo "Error: unknown command \\"$1\\" for \\"databricks\\"" >&2; exit 1 ;;
            esac
            """.replace("PREFIX", TOKEN_PREFIX);

    private final Path folder;
    private volatile int revokedUpTo;

    /** Writes the script into the folder. Its user is signed in. */
    public FakeCli(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        if (!Files.writeString(folder.resolve("databricks"), SCRIPT).toFile().setExecutable(true)) {
            throw new IOException("Cannot make a script executable in " + folder);
        }
        write("calls", "");
        write("serial", "1");
        write("expiry", "2999-01-01T00:00:00Z");
    }

    /** The value of PATH for the proxy. */
    public String path() {
        return folder + File.pathSeparator + System.getenv("PATH");
    }

    /** The arguments of each run so far. */
    public List<String> calls() throws IOException {
        return Files.readAllLines(folder.resolve("calls"));
    }

    /** Makes {@code auth token} fail until {@code auth login} has run. */
    public void signOut() throws IOException {
        write("signed-out", "");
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
