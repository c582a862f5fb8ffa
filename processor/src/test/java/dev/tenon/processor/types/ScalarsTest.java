package dev.tenon.processor.types;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.processor.testing.Served.json;
import static dev.tenon.processor.testing.Served.serveMembers;

import dev.tenon.processor.testing.Served;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Numbers, text, dates and enums, from a client's JSON to a method and back. */
class ScalarsTest {
    private static Served server;

    @BeforeAll
    static void compile(@TempDir Path folder) {
        server = serveMembers(folder, """
                enum Mode { @JsonProperty("dry-run") DRY_RUN, LIVE }
                enum Unit { mB, MB }
                record Ids(@JsonFormat(shape = JsonFormat.Shape.STRING) long id, BigInteger big, BigDecimal price) {}
                record Times(OffsetDateTime at, LocalDateTime local, LocalTime time) {}
                /** A. */ @McpTool int integer(int n) { return n; }
                /** A. */ @McpTool long wide(long n) { return n; }
                /** A. */ @McpTool double real(double n) { return n; }
                /** A. */ @McpTool BigDecimal decimal(BigDecimal n) { return n; }
                /** A. */ @McpTool boolean flag(boolean b) { return b; }
                /** A. */ @McpTool String text(String s, @Nullable List<String> t) { return s + "|" + t; }
                /** A. */ @McpTool String optional(OptionalInt n, Optional<String> s) { return n + " " + s; }
                /** A. */ @McpTool String filter(@NotBlank Optional<String> a, @Size(min = 1, max = 2) Optional<String> b) { return a + " " + b; }
                /** A. */ @McpTool Mode mode(Mode mode) { return mode; }
                /** A. */ @McpTool Unit unit(Unit unit) { return unit; }
                /** A. */ @McpTool Ids ids(Ids ids) { return ids; }
                /** A. */ @McpTool Times times(Times times) { return times; }
                /** A. */ @McpTool UUID uuid(UUID id) { return id; }
                /** A. */ @McpTool int bytes(@Nullable byte[] data) { return data == null ? -1 : data.length; }
                /** A. */ @McpTool void nothing() {}
                record Day(int month) { Day { Month.of(month); } }
                /** A. */ @McpTool Map<String, Object> day(Day day, Optional<Instant> at) { return Map.of("at", LocalTime.NOON); }
                /** A. */ @McpTool void joined() { CompletableFuture.failedFuture(new ToolException("Told.")).join(); }
                /** A. */ @McpTool String pick(int n) { return "int"; }
                String pick(Integer n) { return "boxed"; }
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            integer | 1.5009969E7      | 15009969
            integer | 5.0              | 5
            integer | "5"              | 5
            integer | 0e999999999      | 0
            integer | 1.5              | error: n: must be an integer, got 1.5
            integer | 1e-999999999     | error: n: must be an integer, got 1E-999999999
            integer | 4294967297       | error: n: must be an integer from -2147483648 to 2147483647, got 4294967297
            integer | 1e999999999      | error: n: must be an integer from -2147483648 to 2147483647, got 1E+999999999
            integer | "1e99999999999"  | error: n: must be an integer, got "1e99999999999"
            integer | true             | error: n: must be an integer, got true
            integer | null             | error: n: is required and must be an integer
            integer | ""               | error: n: is required and must be an integer
            wide    | 9007199254740993 | 9007199254740993
            real    | 0.1              | 0.1
            real    | "NaN"            | error: n: must be a number, got "NaN"
            real    | 1e999            | error: n: must be a number within the range of a Double, got 1E+999
            decimal | 0.10000000000000000000000000010 | 0.10000000000000000000000000010
            decimal | "1e999999999"    | error: n: must be a number of at most 1000 digits, got "1e999999999"
            """)
    void numbersAreExactOrRefused(String tool, String value, String expected) {
        assertThat(server.call(tool, "{\"n\": " + value + "}")).isEqualTo(expected);
    }

    @Test
    void jsonTextIsAListOnlyWhereAListIsDeclared() {
        assertThat(server.call("text", """
                {"s": "[1]", "t": "[\\"a\\"]"}""")).isEqualTo("[1]|[a]");
        assertThat(server.call("text", "{\"s\": 1.10, \"t\": \"a\"}"))
                .isEqualTo("error: s: must be a string, got 1.10\nt: must be an array (each item a string), got \"a\"");
    }

    @Test
    void emptyTextMeansNotGivenExceptForAString() {
        assertThat(server.call("optional", "{\"n\": \"\", \"s\": \"\"}")).isEqualTo("OptionalInt.empty Optional[]");
        assertThat(server.call("optional", "{\"n\": 2, \"s\": null}")).isEqualTo("OptionalInt[2] Optional.empty");
    }

    @Test
    void blankTextMeansNotGivenOnlyWhereItWouldBeRefused() {
        assertThat(server.call("filter", "{\"a\": \" \\t\", \"b\": \" \"}")).isEqualTo("Optional.empty Optional[ ]");
        assertThat(server.call("filter", "{\"a\": \" x\", \"b\": \"\"}")).isEqualTo("Optional[ x] Optional.empty");
    }

    @Test
    void booleansAreReadFromTextButNotFromNumbers() {
        assertThat(server.call("flag", "{\"b\": \"true\"}")).isEqualTo("true");
        assertThat(server.call("flag", "{\"b\": 1}")).isEqualTo("error: b: must be true or false, got 1");
    }

    @Test
    void anEnumConstantHasOneNameEverywhere() {
        assertThat(server.inputSchema("mode").at("/properties/mode/enum")).isEqualTo(json("[\"dry-run\", \"LIVE\"]"));
        assertThat(server.call("mode", "{\"mode\": \"Dry-Run\"}")).isEqualTo("dry-run");
        assertThat(server.call("mode", "{\"mode\": \"DRY_RUN\"}"))
                .isEqualTo("error: mode: must be one of dry-run, LIVE, got \"DRY_RUN\"");
    }

    @Test
    void letterCaseIsNeverGuessed() {
        assertThat(server.call("unit", "{\"unit\": \"mB\"}")).isEqualTo("mB");
        assertThat(server.call("unit", "{\"unit\": \"mb\"}"))
                .isEqualTo("error: unit: must be one of mB, MB, got \"mb\"");
    }

    @Test
    void largeNumbersTravelAsStrings() {
        assertThat(server.call("ids", """
                        {"ids": {"id": 9007199254740993, "big": "123456789012345678901234567890", "price": 1.10}}""")).isEqualTo("""
                        {"id":"9007199254740993","big":"123456789012345678901234567890","price":"1.10"}""");
        assertThat(server.inputSchema("ids").at("/properties/ids/properties").findValuesAsString("type"))
                .containsExactly("string", "string", "string");
    }

    @Test
    void secondsAreWrittenAndOnlyAnOffsetClaimsTheFormat() {
        assertThat(server.call("times", """
                        {"times": {"at": "2026-01-31T09:30+01:00", "local": "2026-01-31T09:30", "time": "09:30"}}""")).isEqualTo("""
                        {"at":"2026-01-31T09:30:00+01:00","local":"2026-01-31T09:30:00","time":"09:30:00"}""");
        JsonNode output = server.listed("tools", "times").get("outputSchema");
        assertThat(output.at("/properties/at/format").asString()).isEqualTo("date-time");
        assertThat(output.findValues("format")).hasSize(1);
    }

    @Test
    void badDatesAreBadArgumentsAndFreeFormTimesHaveSeconds() {
        assertThat(server.call("day", "{\"day\": {\"month\": 1}}")).isEqualTo("{\"result\":{\"at\":\"12:00:00\"}}");
        assertThat(server.call("day", "{\"day\": {\"month\": 13}, \"at\": \"+10000-01-01T00:00:00Z\"}"))
                .matches("error: day: .*13\nat: must be a date and time .*");
    }

    @Test
    void aToolExceptionIsToldAlsoWhenAFutureWrappedIt() {
        assertThat(server.call("joined", "{}")).isEqualTo("error: Told.");
    }

    @Test
    void aUuidMustBeWhole() {
        assertThat(server.call("uuid", "{\"id\": \"1-1-1-1-1\"}"))
                .isEqualTo("error: id: must be a UUID, got \"1-1-1-1-1\"");
    }

    @Test
    void bytesAreBase64() {
        assertThat(server.call("bytes", "{\"data\": \"AQID\"}")).isEqualTo("3");
        assertThat(server.call("bytes", "{}")).isEqualTo("-1");
    }

    @Test
    void aToolWithoutParametersNeedsNoArguments() {
        assertThat(server.inputSchema("nothing").get("properties")).isEqualTo(json("{}"));
        assertThat(server.request("tools/call", Map.of("name", "nothing"))
                        .at("/result/content/0/text")
                        .asString())
                .isEqualTo("Done");
    }

    @Test
    void aScalarResultIsBareText() {
        assertThat(server.listed("tools", "integer").has("outputSchema")).isFalse();
        assertThat(server.result("integer", "{\"n\": 1}").has("structuredContent"))
                .isFalse();
    }

    @Test
    void theAnnotatedOverloadIsCalled() {
        assertThat(server.call("pick", "{\"n\": 1}")).isEqualTo("int");
    }
}
