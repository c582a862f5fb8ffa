package dev.tenon.samples.databricks.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.databricks.sdk.service.iam.MeRequest;
import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.Mustache;
import dev.tenon.Caller;
import dev.tenon.Definition;
import dev.tenon.PromptDefinition;
import dev.tenon.ToolDefinition;
import dev.tenon.ToolException;
import dev.tenon.samples.databricks.server.DatabricksServer;
import dev.tenon.samples.databricks.server.WriteTools;
import dev.tenon.samples.databricks.settings.Settings;
import dev.tenon.samples.databricks.workspace.Deadline;
import dev.tenon.samples.databricks.workspace.Scope;
import dev.tenon.samples.databricks.workspace.Workspace;
import dev.tenon.samples.databrickscli.Addresses;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;

/** The page at {@code /}. The template escapes every value. */
final class LandingPage {
    private static final Duration TIME_TO_ASK = Duration.ofSeconds(10);
    private static final Mustache TEMPLATE = new DefaultMustacheFactory()
            .compile(LandingPage.class.getPackageName().replace('.', '/') + "/landing.html");

    private LandingPage() {}

    static void serve(
            Workspace workspace,
            List<Definition> declared,
            HttpServletRequest request,
            HttpServletResponse response,
            Caller caller)
            throws IOException {
        Settings settings = workspace.settings();
        String nonce = UUID.randomUUID().toString();
        Map<String, Object> page = Map.of(
                "name", DatabricksServer.NAME,
                "nonce", nonce,
                "signedIn", settings.onApps() ? caller.id() : "Nobody: a local server has no sign-in",
                "status", status(workspace, caller),
                "viaProxy", settings.onApps(),
                "command", command(settings, request),
                "tools", definitions(declared, ToolDefinition.class, tool -> WriteTools.isHidden(tool, settings)),
                "prompts", definitions(declared, PromptDefinition.class, prompt -> false));
        response.setContentType("text/html");
        response.setCharacterEncoding(UTF_8.name());
        response.setHeader("Cache-Control", "no-store");
        response.setHeader(
                "Content-Security-Policy",
                "default-src 'none'; img-src data:; style-src 'nonce-" + nonce + "'; script-src 'nonce-" + nonce + "'");
        TEMPLATE.execute(response.getWriter(), page);
    }

    /** Holds what could be found out, and the problem that stopped it there. */
    private static Map<String, String> status(Workspace workspace, Caller caller) {
        Map<String, String> status = new HashMap<>();
        try {
            status.put("host", workspace.settings().workspace().toString());
            status.put("writes", workspace.settings().allowWrites() ? "Allowed" : "Off");
            status.put(
                    "user",
                    workspace
                            .access(caller, Scope.IDENTITY)
                            .call(
                                    new Deadline(TIME_TO_ASK),
                                    client -> client.currentUser()
                                            .me(new MeRequest())
                                            .getUserName()));
        } catch (ToolException problem) {
            status.put("problem", problem.getMessage());
        }
        return status;
    }

    private static String command(Settings settings, HttpServletRequest request) {
        if (!settings.onApps()) {
            return ClaudeCommand.direct(URI.create("http://localhost:" + request.getLocalPort()));
        }
        String app = settings.read(Settings.APP_URL)
                .or(() -> Site.header(request, "X-Forwarded-Host"))
                .orElseGet(request::getServerName);
        return ClaudeCommand.throughProxy(
                "\"$HOME/databricks-proxy.jar\"",
                settings.workspace(),
                Optional.empty(),
                Addresses.origin("The app's URL", app));
    }

    private static List<Map<String, Object>> definitions(
            List<Definition> declared, Class<? extends Definition> kind, Predicate<String> isHidden) {
        return declared.stream()
                .filter(kind::isInstance)
                .map(definition -> Map.<String, Object>of(
                        "name", definition.name(),
                        "description", requireNonNullElse(definition.description(), ""),
                        "hidden", isHidden.test(definition.name()),
                        "mayWrite",
                                !(definition instanceof ToolDefinition tool
                                        && tool.hints().isReadOnly())))
                .toList();
    }
}
