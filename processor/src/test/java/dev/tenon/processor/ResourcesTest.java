package dev.tenon.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.processor.testing.Served.serveMembers;

import dev.tenon.processor.testing.Served;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From a URI to a method's parameters. */
class ResourcesTest {
    private static Served server;

    @BeforeAll
    static void compile(@TempDir Path folder) {
        server = serveMembers(folder, """
                record Zone(int id) {}
                /** A. */ @McpResource("docs://café/{name}") String doc(String name) { return name; }
                /** A. */ @McpResource("docs://café/index") String index() { return "the index"; }
                /** A. */ @McpResource("repo://{owner}/{+path}") String file(String owner, String path) { return owner + ":" + path; }
                /** A. */ @McpResource("repo://{owner}/issues/{issueId}") String issue(String owner, int issueId) { return "#" + issueId; }
                /** A. */ @McpResource("shop://items{?page,limit}")
                String items(OptionalInt page, @McpParam(defaultValue = "10") @Max(50) int limit) { return page.orElse(1) + "/" + limit; }
                /** A. */ @McpResource("zones://{zone_id}") Optional<List<Zone>> zone(int zoneId) { return zoneId > 0 ? Optional.of(List.of(new Zone(zoneId))) : Optional.empty(); }
                /** A. */ @McpResource("logs://{y}-{m}-{d}.txt") String log(String y, String m, String d) { return d; }
                /** A. */ @McpResource(value = "logo://png", mimeType = "image/png") byte[] logo() { return new byte[] {1, 2, 3}; }
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            docs://café/a%20b+c          | a b+c
            docs://caf%c3%A9/%2525       | %25
            docs://café/né               | né
            docs://café/index            | the index
            repo://ann/src/a..b/C.java   | ann:src/a..b/C.java
            repo://ann/issues/7          | #7
            shop://items                 | 1/10
            shop://items?limit=5&page=2  | 2/5
            shop://items?page=2&limit=5  | 2/5
            zones://3                    | [{"id":3}]
            """)
    void variablesAreDecodedOnce(String uri, String expected) {
        assertThat(server.read(uri)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            docs://café/%zz              | name: is not valid percent-encoded UTF-8
            docs://café/%ff              | name: is not valid percent-encoded UTF-8
            docs://café/..%2Fx           | name: must not have a .. segment
            docs://café/..               | name: must not have a .. segment
            docs://café/%2Fetc%2Fpasswd  | name: must not hold a slash
            docs://café/a%00             | name: must not hold a NUL character
            repo://ann/a/../b            | path: must not have a .. segment
            repo://ann/a/%2e%2e%5Cb      | path: must not have a .. segment
            repo://ann//etc/passwd       | path: must be a relative path
            shop://items?limit=51        | limit: must be at most 50, got 51
            shop://items?pgae=1          | pgae: is unknown; did you mean page?
            shop://items?page=1&page=2   | page: is given twice
            zones://x                    | zone_id: must be an integer, got "x"
            zones://0                    | not found
            """)
    void badUrisAreInvalidParams(String uri, String problem) {
        assertThat(server.read(uri)).startsWith("-32602 ");
        assertThat(server.read(uri)).contains(problem);
    }

    @Test
    void aUriThatWouldTakeForeverToMatchIsRefused() {
        assertThat(server.read("logs://2026-01-31.txt")).isEqualTo("31");
        assertThat(server.read("logs://" + "1-".repeat(4000)))
                .isEqualTo("-32602 The URI can be split into variables in too many ways");
    }

    @Test
    void bytesAreServedAsABlob() {
        assertThat(server.request("resources/read", Map.of("uri", "logo://png")).at("/result/contents/0"))
                .isEqualTo(Served.json("{\"uri\": \"logo://png\", \"mimeType\": \"image/png\", \"blob\": \"AQID\"}"));
    }
}
