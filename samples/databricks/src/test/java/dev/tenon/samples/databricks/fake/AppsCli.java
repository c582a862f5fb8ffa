package dev.tenon.samples.databricks.fake;

import dev.tenon.samples.proxy.fake.FakeCli;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** A {@code databricks} that knows one app. It keeps its state in files, and hands {@code auth} to the proxy's fake. */
public final class AppsCli {
    private static final String SCRIPT = """
            #!/bin/sh
            cd "$(dirname "$0")" || exit 1
            fail() { echo "Error: $1" >&2; exit 1; }
            [ "$1" = auth ] && exec auth/databricks "$@"
            echo "$*" >> calls
            profile=$DATABRICKS_CONFIG_PROFILE previous=
            for arg; do
              [ "$previous" = --profile ] && profile=$arg
              case "$arg" in --profile=*) profile=${arg#*=} ;; esac
              previous=$arg
            done
            # Given only a host, it does not look for the profile under whose name the keyring has the token.
            if [ -z "$DATABRICKS_HOST" ] || [ -z "$DATABRICKS_TOKEN" ] || [ -n "$profile" ]; then
              [ -f "auth/keyring/$profile" ] || fail "default auth: cannot configure default credentials"
            fi
            [ -f broken ] && [ "$1" = apps ] && fail "$(cat broken)"
            case "$1 $2" in
            "current-user me") echo '{"userName": "user@example.com"}' ;;
            "workspace mkdirs") mkdir -p "remote$3" ;;
            "workspace list")
              [ -d "remote$3" ] || fail "Path ($3) doesn't exist."
              printf '['; comma=
              for file in "remote$3"/*; do
                [ -d "$file" ] && type=DIRECTORY || type=FILE
                printf '%s{"object_type": "%s", "path": "%s"}' "$comma" $type "${file#remote/Workspace}"; comma=,
              done
              echo ']' ;;
            "workspace delete") rm "remote$3" || fail "Path ($3) doesn't exist." ;;
            "sync "*)
              # With no snapshot of an earlier run, it deletes nothing.
              git -C "$2" check-ignore -q app.yaml 2> /dev/null || cp -R "$2/." "remote$3" ;;
            "apps create")
              [ "$3" = --json ] || fail "this fake takes only --json"
              cp "${4#@}" created.json; echo ACTIVE > compute; echo UNAVAILABLE > state; echo '{}' ;;
            "apps start") echo ACTIVE > compute; echo '{}' ;;
            "apps deploy")
              [ "$(cat compute)" = ACTIVE ] || fail "Cannot deploy app $3 as it is not in RUNNING state."
              [ -f "remote$5/app.yaml" ] || fail "no files found"
              if [ -f crash ]; then
                echo CRASHED > state; echo '{"status": {"state": "FAILED", "message": "The app crashed."}}'
              else
                echo RUNNING > state; echo '{"status": {"state": "SUCCEEDED"}}'
              fi ;;
            "apps get")
              [ -f state ] || fail "App with name $3 does not exist or is deleted."
              printf '{"url": "%s", "app_status": {"state": "%s"}, "compute_status": {"state": "%s"}, %s' \\
                "$(cat url)" "$(cat state)" "$(cat compute)" "$(tail -c +2 created.json)" ;;
            *) fail "unknown command $1 $2" ;;
            esac
            """;

    public final FakeCli auth;
    private final Path folder;

    public AppsCli(Path folder, String workspace) throws IOException {
        this.folder = folder;
        auth = new FakeCli(folder.resolve("auth"), workspace);
        Files.setPosixFilePermissions(set("databricks", SCRIPT), PosixFilePermissions.fromString("rwx------"));
        set("calls", "");
        set("url", "https://app.databricks.test");
    }

    /** The value of PATH. */
    public String path() {
        return folder + File.pathSeparator + System.getenv("PATH");
    }

    /** Makes an app exist, with the scope {@code sql} alone. */
    public void hasApp(String state, String compute) throws IOException {
        set("created.json", "{\"user_api_scopes\": [\"sql\"]}");
        set("state", state);
        set("compute", compute);
    }

    /** Writes one of the files that the script reads. */
    public Path set(String name, String text) throws IOException {
        return Files.writeString(file(name), text);
    }

    public Path file(String name) {
        return folder.resolve(name);
    }

    /** The arguments of each run but those of {@code auth}. */
    public List<String> calls() throws IOException {
        return Files.readAllLines(file("calls"));
    }
}
