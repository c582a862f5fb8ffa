package dev.tenon.processor.errors;

import dev.tenon.processor.testing.Findings;
import dev.tenon.processor.testing.Project;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Mistakes in views. Each points at the path in the annotation, and gives the file and line. */
class ViewErrorsTest {
    private static final String AT = "\"views/a.html\"";

    @TempDir
    Path folder;

    private Project project(String page) {
        return new Project(folder.resolve("project"))
                .source("App", Project.app("/** A. */ @McpTool(view = " + AT + ") void a() {}"))
                .file("views/a.html", page);
    }

    @Test
    void eachMistakeInThePageHasItsLine() throws IOException {
        String[] table = """
                <script src="ap.js"></script> | loads ap.js, which is missing: there is no file views/ap.js. Did you mean app.js?
                <img src="img/none.png"> | loads img/none.png, which is missing: there is no file views/img/none.png. Add it, or correct the path.
                <img src="../../outside.png"> | loads ../../outside.png, which OUTSIDE
                <img src="%2E%2E/..\\outside.png"> | loads %2E%2E/../outside.png, which OUTSIDE
                <img src="link.png"> | loads link.png, which OUTSIDE
                <img src="../.env"> | loads ../.env, which is hidden, and so is never served. Rename it.
                <img src="file:///tmp/a.png"> | loads file:///tmp/a.png, which hosts block. Name a file of the project, or a web address.
                <script src="data:,a"></script> | loads data:,a, which hosts block. Name a file of the project, or a web address.
                <script src="wide.js"></script> | loads wide.js, which is not UTF-8. Save it again with the encoding UTF-8.
                <script src="https://example.com/a.js"></script> | loads https://example.com/a.js, BLOCKED"ui.csp.resourceDomains" content="https://example.com">.
                <img srcset="//a.example.com:8443/a.png 2x"> | loads //a.example.com:8443/a.png, BLOCKED"ui.csp.resourceDomains" content="https://a.example.com:8443">.
                <p style="background:url(http://a.example.com/a)"> | loads http://a.example.com/a, BLOCKED"ui.csp.resourceDomains" content="http://a.example.com">.
                <img src="https://a.example.com@example.org/"> | loads https://a.example.com@example.org/, BLOCKED"ui.csp.resourceDomains" content="https://example.org">.
                <iframe src="https://a.example.com"></iframe> | loads https://a.example.com, BLOCKED"ui.csp.frameDomains" content="https://a.example.com">.
                <script type=module>import "https://example.net/m.js"</script> | loads https://example.net/m.js, BLOCKED"ui.csp.resourceDomains" content="https://example.net">.
                <script type=module>import"mapped";import{a}from"./app.js"</script> | imports ./app.js, and a view has no server to import from. Give each file a <script> of its own, or bundle them into one.
                <svg><use href="icons.svg#a"/></svg> | loads icons.svg#a, which cannot be inlined there. Put its markup in the view itself.
                <svg><script href="app.js"></script></svg> | loads app.js, which cannot be inlined there. Load it with a <script src> outside the <svg>.
                <svg><script xlink:href="https://example.com/s.js"></script></svg> | loads https://example.com/s.js, BLOCKED"ui.csp.resourceDomains" content="https://example.com">.
                <iframe srcdoc="<img src=//a.example.com/a><img src=&quot;framed.png&quot;>"></iframe> | loads framed.png, which is missing: there is no file views/framed.png. Add it, or correct the path.
                <svg><script href="//a.example.com/s.js"/></svg><script></script> | has a <script/> in an <svg>. Write it with an end tag, as <script></script>.
                <base href="/"> | has a <base>, which hosts block. Remove it.
                <meta name="ui.csp.conectDomains"> | has the unknown setting ui.csp.conectDomains. Did you mean ui.csp.connectDomains?
                <meta name="ui.prefersBorder" content="yes"> | has the unknown setting yes. Use one of true, false.
                <meta name="ui.csp.frameDomains" content="example.com"> | has "example.com", which is not an origin. Write one such as https://example.com or https://*.example.com, without a path.
                <script src="app.js"/> | has a <script> without an end tag, which HTML needs. Add </script>.""".replace(
                        "OUTSIDE", "is outside the project, or a link that leads out of it. Put a copy in the project.")
                .replace("BLOCKED", "which hosts block unless the view declares it. Add <meta name=")
                .split(" \\| |\n", -1);
        List<String> lines =
                new ArrayList<>(List.of("<meta name=ui.csp.resourceDomains content=https://*.example.com>"));
        for (int row = 0; row < table.length; row += 2) {
            lines.add(table[row]);
        }
        Project project = project(String.join("\r\n", lines))
                .file("views/app.js", "")
                .file("views/wide.js", "é".getBytes(StandardCharsets.UTF_16))
                .file(".env", "SECRET")
                .file("../outside.png", "SECRET");
        Files.createSymbolicLink(folder.resolve("project/views/link.png"), folder.resolve("outside.png"));

        Findings findings = project.javac().findings();
        for (int row = 0; row < table.length; row += 2) {
            findings.has(AT, "[BadView] views/a.html:" + (row / 2 + 2) + " " + table[row + 1]);
        }
        findings.andNothingElse();
    }

    @Test
    void aMistakeInAStyleOrAScriptHasThatFilesLine() {
        project("<style>\n\n@import 'css/a.css';</style><script src=a.js></script><img\nalt=''\nsrc=big.png>")
                .file("views/css/a.css", "@import 'b.css';\n/*\n*/ a { background: url(none.png) }")
                .file("views/css/b.css", "\n@import 'a.css';")
                .file("views/a.js", "\nfetch('https://example.com/a')")
                .file("views/big.png", new byte[8 << 20])
                .javac()
                .findings()
                .has(AT, "[BadView] views/css/b.css:2 imports a.css, which leads back here. Remove one @import.")
                .has(
                        AT,
                        "[BadView] views/css/a.css:3 loads none.png, which is missing: there is no file views/css/none.png. Add it, or correct the path.")
                .has(
                        AT,
                        "[BadView] views/a.html:5 loads big.png, which takes the view past 8 MiB. Load large files from a declared origin.")
                .has(
                        AT,
                        "[DoubtfulView] views/a.js:2 loads https://example.com, which hosts block unless the view declares it. Add <meta name=\"ui.csp.connectDomains\" content=\"https://example.com\">. To allow it, add @SuppressWarnings(\"tenon:DoubtfulView\").")
                .andNothingElse();
    }

    @Test
    void mistakesInTheAnnotation() {
        new Project(folder)
                .source("App", Project.app("""
                        /** A. */ @McpTool(view = "views/chrt.html") void a() {}
                        /** B. */ @McpTool(view = "../b.html") void b() {}
                        /** C. */ @McpTool(view = "views") void c() {}
                        /** D. */ @McpTool(view = "views/chart.html", meta = "{\\"ui\\": {\\"resourceUri\\": \\"ui://d\\"}}") void d() {}
                        /** E. */ @McpResource("ui://app/d.html") String e() { return ""; }
                        """))
                .file("views/chart.html", "")
                .javac()
                .findings()
                .has(
                        "\"views/chrt",
                        "[BadView] The view views/chrt.html is missing: there is no file views/chrt.html. Did you mean chart.html?")
                .has(
                        "\"../b",
                        "[BadView] The view ../b.html is outside the project, or a link that leads out of it. Put a copy in the project.")
                .has("\"views\"", "[BadView] The view views is not an HTML file. Give a path such as views/chart.html.")
                .has("\"{", "[BadView] meta names a resourceUri, which view sets too. Keep one.")
                .has(
                        "\"ui://app",
                        "[DuplicateName] A file of the server is the resource ui://app/d.html already. Change the URI.")
                .andNothingElse();
    }

    @Test
    void theCompilerMustKnowTheProjectsFolder() {
        Findings.compileMembers("/** A. */ @McpTool(view = " + AT + ") void a() {}")
                .has(
                        AT,
                        "[BadView] The compiler does not know where the project's views/a.html is. Pass it -Atenon.root=<project folder>, which in Maven is -Atenon.root=${project.basedir}.")
                .andNothingElse();
    }
}
