package dev.tenon.samples.databricks.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.ToolException;
import dev.tenon.samples.databricks.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The program {@code databricks}, aimed at one workspace. No shell is involved. */
record DatabricksCli(URI host, Optional<String> profile) {
    /** The CLI ran, and said no. */
    static final class Refusal extends ToolException {
        private static final long serialVersionUID = 1;

        Refusal(List<String> args, String reason) {
            super(("databricks " + String.join(" ", args.subList(0, 2)) + " failed. " + reason).strip());
        }
    }

    /** Returns the user's token, after a sign-in in the browser if that is needed. */
    String token() throws IOException {
        try {
            return cachedToken();
        } catch (Refusal signedOut) {
            show("auth", "login", "--host", host.toString());
            return cachedToken();
        }
    }

    private String cachedToken() throws IOException {
        return json("auth", "token", "--host", host.toString())
                .path("access_token")
                .asString();
    }

    String userName() throws IOException {
        return json("current-user", "me").path("userName").asString();
    }

    /** Runs a command on the user's terminal. */
    void show(String... args) throws IOException {
        if (!succeeds(start(command(List.of(args)).inheritIO()))) {
            throw new Refusal(List.of(args), "");
        }
    }

    JsonNode json(String... args) throws IOException {
        List<String> all = new ArrayList<>(List.of(args));
        all.addAll(List.of("--output", "json"));
        Path errors = Files.createTempFile("databricks", ".log");
        try {
            Process process = start(command(all).redirectError(errors.toFile()));
            process.getOutputStream().close();
            byte[] output = process.getInputStream().readAllBytes();
            if (!succeeds(process)) {
                throw new Refusal(all, new String(Files.readAllBytes(errors), UTF_8));
            }
            return JsonMapper.shared().readTree(output);
        } catch (JacksonException mayQuoteAToken) {
            throw new ToolException("databricks " + args[0] + " " + args[1] + " did not print JSON. Update the CLI.");
        } finally {
            Files.delete(errors);
        }
    }

    private ProcessBuilder command(List<String> args) {
        ProcessBuilder builder = new ProcessBuilder("databricks");
        builder.command().addAll(args);
        builder.environment().put(Settings.HOST, host.toString());
        profile.ifPresent(name -> builder.command().addAll(List.of("--profile", name)));
        return builder;
    }

    private static Process start(ProcessBuilder builder) {
        try {
            return builder.start();
        } catch (IOException e) {
            throw new ToolException("Cannot run databricks. Install the Databricks CLI, and put it on PATH.", e);
        }
    }

    private static boolean succeeds(Process process) {
        return process.onExit().join().exitValue() == 0;
    }
}
