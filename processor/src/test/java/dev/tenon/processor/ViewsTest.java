package dev.tenon.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.processor.testing.Served.json;

import dev.tenon.Caller;
import dev.tenon.processor.testing.Build;
import dev.tenon.processor.testing.Project;
import dev.tenon.processor.testing.Served;
import dev.tenon.testing.Revision;
import dev.tenon.testing.TestClient;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** Serves views. The Node tests run them in a browser, and list them to clients that declare the extension. */
class ViewsTest {
    private static final String CHART = "ui://app/chart.html";
    private static final String SECRET = "ui://app/secret.html";
    private static final String PNG = "data:image/png;base64,AAEC";
    private static final String SETTINGS = """
            {"ui": {"csp": {"connectDomains": ["wss://live.example.com:8443"],
                            "resourceDomains": ["https://*.example.com", "https://example.org"]},
                    "permissions": {"clipboardWrite": {}}, "prefersBorder": false}}""";

    private static Build build;
    private static Served server;

    @BeforeAll
    static void compile(@TempDir Path folder) {
        build = new Project(folder)
                .source("App", """
                        @McpServer(name = "app")
                        public class App {
                            /** A. */ @McpTool(view = "views/chart.html", meta = "{\\"ui\\": {\\"entrypoints\\": []}, \\"a\\": 1}") void chart() {}
                            /** B. */ @McpTool(view = "views/chart.html", scopes = "admin") void secret() {}
                            /** C. */ @McpTool(viewOnly = true) int refresh() { return 1; }
                            /** D. */ @McpTool(view = "views/bare.HTM") void bare() {}
                            /** E. */ @McpTool(view = "views/bundled.html") void bundled() {}
                            public static AppMcp.Builder onlyChart() { return AppMcp.builder().visibleIf((definition, caller) -> definition.name().equals("chart")); }
                        }""")
                .file("views/chart.html", "\uFEFF" + """
                        <!DOCTYPE html>
                        <html><head><meta charset=latin1><title>A chart</title>
                        <meta name="ui.csp.resourceDomains" content="https://*.example.com, HTTPS://Example.org/">
                        <meta name="ui.csp.connectDomains" content="wss://live.example.com:8443">
                        <meta name="UI.permissions" content="clipboardwrite"><meta name="ui.prefersBorder" content="false">
                        <link rel=icon href=none.ico><LINK REL="StyleSheet" HREF="css/main.css?v=1" media="screen">
                        <script src="//cdn.example.com:443/lib.js"></script>
                        </head><body><!-- <img src="none.png"> -->
                        <IMG SRC="my%20logo.PNG" alt='"a" &amp; b' srcset="/my%20logo.PNG 2x,https://example.org/a,b.png 3x">
                        <svg viewBox="0 0 1 1"><image href="my logo.PNG"/><use href="#a"/></svg>
                        <template><p style="background: url(my\\ logo.PNG)">é</p></template>
                        <script src=plain.js></script>
                        </body></html>""".replace("\n", "\r\n"))
                .file("views/css/main.css", """
                        @import "../../shared/base.css" layer(base) supports(display: grid) (width > 1px);
                        @import url(https://fonts.example.com/a?b=1;2);
                        /* url(none.png) */ a { content: "url(none.png) </STYLE>"; fill: url(#a) }
                        b { background: image-set("../my logo.PNG" type("image/png")) }""")
                .file("shared/base.css", "\uFEFFi { background: URL( '../views/my logo.PNG#x' ) }")
                .file("views/my logo.PNG", new byte[] {0, 1, 2})
                .file("views/plain.js", "\uFEFFdraw('$1')")
                .file("views/bare.HTM", "<p>Hello")
                .file("views/bundled.html", "<script defer src=bundle.js></script>")
                .file("views/bundle.js", "send(\"ui/initialize\")")
                .javac();
        server = build.serve("AppMcp");
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_06_18", "V2025_11_25", "V2026_07_28"})
    void aToolNamesItsViewAndTheViewItsSettings(Revision revision) {
        try (TestClient client = TestClient.builder().revision(revision).connect(server.server())) {
            assertThat(json(client.tools().get("chart").get("_meta").toString()))
                    .isEqualTo(json("""
                    {"ui": {"entrypoints": [], "resourceUri": "ui://app/chart.html"}, "ui/resourceUri": "ui://app/chart.html", "a": 1}"""));
            JsonNode contents = client.read(CHART).result().at("/contents/0");
            assertThat(contents.get("mimeType").asString()).isEqualTo("text/html;profile=mcp-app");
            assertThat(json(contents.get("_meta").toString())).isEqualTo(json(SETTINGS));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aClientWithoutAppsIsListedNothingThatNeedsThem(Revision revision) {
        try (TestClient client = TestClient.builder().revision(revision).connect(server.server())) {
            assertThat(client.tools().keySet()).containsExactly("bare", "bundled", "chart", "secret");
            assertThat(client.resources()).isEmpty();
        }
    }

    @Test
    void theCommandLineIsListedEverything() {
        assertThat(server.listed("tools", "refresh")
                        .at("/_meta/ui/visibility/0")
                        .asString())
                .isEqualTo("app");
        assertThat(server.listed("resources", "chart_view").get("uri").asString())
                .isEqualTo(CHART);
    }

    @Test
    void localFilesAreTakenInAndTheRestStaysAsWritten() {
        String page = server.read(CHART);

        assertThat(page).startsWith("<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\"><script>\n// Tenon's");
        assertThat(page).contains("</script><title>A chart</title>");
        assertThat(page.substring(page.indexOf("<style"))).isEqualTo("""
                <style media="screen">@media (width > 1px){@supports (display: grid){@layer base{i { background: url("PNG#x") }}}}
                </style><style media="screen">@import url(https://fonts.example.com/a?b=1;2);
                /* url(none.png) */ a { content: "url(none.png) <\\/STYLE>"; fill: url(#a) }
                b { background: image-set(url("PNG") type("image/png")) }</style>
                <script src="//cdn.example.com:443/lib.js"></script>
                </head><body><!-- <img src="none.png"> -->
                <img src="PNG" alt="&quot;a&quot; &amp; b" srcset="PNG 2x,https://example.org/a,b.png 3x">
                <svg viewBox="0 0 1 1"><image href="PNG" /><use href="#a"/></svg>
                <template><p style="background: url(&quot;PNG&quot;)">é</p></template>
                <script>draw('$1')</script>
                </body></html>""".replace("PNG", PNG));
    }

    @Test
    void aFragmentBecomesADocument() {
        String page = server.read("ui://app/bare.html");

        assertThat(page).startsWith("<!doctype html><meta charset=\"utf-8\"><script>");
        assertThat(page).endsWith("</script><p>Hello");
    }

    @Test
    void aViewThatTalksToTheHostItselfGetsNoSecondScript() {
        assertThat(server.read("ui://app/bundled.html")).contains("ui/initialize");
        assertThat(server.read("ui://app/bundled.html")).doesNotContain("globalThis.tenon");
    }

    @Test
    void aViewIsHiddenWithItsToolAndOnlyThen() {
        Served onlyChart = build.serve("App", "onlyChart");

        assertThat(onlyChart.read(CHART)).contains("A chart");
        assertThat(onlyChart.read(SECRET))
                .isEqualTo(onlyChart.read("ui://app/none.html").replace("none", "secret"));
    }

    @Test
    void aViewNeedsItsToolsScopes() {
        try (TestClient client = TestClient.builder().caller(Caller.of("ann")).connect(server.server())) {
            assertThat(client.read(CHART).text()).contains("A chart");
            assertThat(client.read(SECRET).error()).contains("needs the scopes admin");
        }
        assertThat(server.read(SECRET)).isEqualTo(server.read(CHART));
    }

    @Test
    void aSharedViewIsCompiledOnce() throws IOException {
        assertThat(build.outputs().get("AppMcpFiles.java")).contains("case 2 ->");
        assertThat(build.outputs().get("AppMcpFiles.java")).doesNotContain("case 3 ->");
    }

    @Test
    void theContractKeepsViewsAndTheirToolsApartFromWhatCallersRelyOn() throws IOException {
        JsonNode contract = json(build.outputs().get("META-INF/mcp/app.json"));

        assertThat(contract.get("tools").findValuesAsString("name")).doesNotContain("refresh");
        assertThat(contract.at("/viewOnlyTools/0/_meta")).isEqualTo(json("{\"ui\": {\"visibility\": [\"app\"]}}"));
        assertThat(contract.get("resources")).isEmpty();
        assertThat(contract.at("/views/2/uri").asString()).isEqualTo(CHART);
        assertThat(contract.at("/views/2/_meta")).isEqualTo(json(SETTINGS));
    }
}
