package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;
import static dev.tenon.tests.Client.json;
import static dev.tenon.tests.Client.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Questions on stdio: as results in the newest revision, and as requests in the older ones. */
class QuestionsTest {
    private static final String YES = "{action:'accept',content:{ok:true}}";

    private static Client modern;
    private static Client older;

    @BeforeAll
    static void start() throws IOException {
        modern = new Client(Launch.desk().start(), Client.MODERN, Web.CAPABILITIES);
        older = new Client(Launch.desk().start(), Client.HANDSHAKE, Web.CAPABILITIES);
    }

    @AfterAll
    static void stop() {
        modern.close();
        older.close();
    }

    private static String retry(String tool, JsonNode asked, String responses) {
        return "{name:'" + tool + "',requestState:" + asked.required("requestState") + ",inputResponses:" + responses
                + "}";
    }

    private static String word(String word) {
        return "{action:'accept',content:{word:'" + word + "'}}";
    }

    /** Calls a tool that asks once, at both revisions, and returns the two responses. */
    private static List<JsonNode> answerOnce(String tool, String answer) throws IOException {
        JsonNode asked = modern.call(tool, "{}");
        String key = asked.required("inputRequests").propertyNames().iterator().next();
        older.start("tools/call", "{name:'" + tool + "'}");
        older.answer(older.read(), answer);
        return List.of(modern.request("tools/call", retry(tool, asked, "{" + key + ":" + answer + "}")), older.read());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            delete    | {action:'accept',content:{ok:true}}     | deleted 3
            delete    | {action:'decline',content:{ok:true}}    | Declined
            delete    | {action:'cancel',content:{ok:true}}     | Cancelled
            swallow   | {action:'accept',content:{word:'kept'}} | kept
            elsewhere | {action:'accept',content:{word:'far'}}  | far
            raw       | {action:'accept',content:{age:18,x:1}}  | Accepted[value={age=18}]
            """)
    void answerReachesTheMethod(String tool, String answer, String expected) throws IOException {
        for (JsonNode response : answerOnce(tool, answer)) {
            assertThat(text(response.required("result"))).isEqualTo(expected);
        }
        assertThat(modern.child.err() + older.child.err()).doesNotContain("caught as an exception");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            delete  | {action:'accept'}                            | ok: is required
            delete  | {action:'accept',content:{ok:'maybe'}}       | ok: must be true or false
            delete  | {action:'accept',content:true}               | content: must be an object
            delete  | {content:{ok:true}}                          | action: must be
            swallow | {action:'accept',content:{}}                 | word: is required
            raw     | {action:'accept',content:{age:17}}           | age: must fit
            raw     | {action:'accept',content:{age:18.5}}         | age: must fit
            raw     | {action:'accept',content:{age:20,tea:'red'}} | tea: must fit
            raw     | {action:'accept',content:{tea:'green'}}      | age: is required
            """)
    void unfitAnswerFailsTheCall(String tool, String answer, String problem) throws IOException {
        for (JsonNode response : answerOnce(tool, answer)) {
            assertThat(response.at("/error/message").asString()).contains(problem);
        }
    }

    @Test
    void yesToOneTextIsNoYesToAnother() throws IOException {
        JsonNode asked = modern.call("delete", "{}");
        modern.call("set_files", "{count:300}");
        JsonNode again = modern.result("tools/call", retry("delete", asked, "{confirm:" + YES + "}"));
        modern.call("set_files", "{count:3}");

        assertThat(again.at("/inputRequests/confirm/params/message").asString()).isEqualTo("Delete 300 files?");
    }

    @Test
    void yesWithoutItsStateMakesNothingHappen() throws IOException {
        JsonNode again = modern.result("tools/call", "{name:'delete',inputResponses:{confirm:" + YES + "}}");

        assertThat(again.at("/inputRequests/confirm/params/message").asString()).isEqualTo("Delete 3 files?");
    }

    @Test
    void oneYesDoesNotAnswerAWholeLoop() throws IOException {
        JsonNode result = modern.call("delete_each", "{}");
        older.start("tools/call", "{name:'delete_each'}");
        for (String answer : List.of(YES, YES, "{action:'decline'}")) {
            result = modern.result("tools/call", retry("delete_each", result, "{next:" + answer + "}"));
            older.answer(older.read(), answer);
        }

        assertThat(text(result)).isEqualTo("deleted 2");
        assertThat(text(older.read().required("result"))).isEqualTo("deleted 2");
    }

    @Test
    void stateIsBoundToToolAndArguments() throws IOException {
        JsonNode asked = modern.call("delete", "{folder:'tmp'}");

        assertThat(modern.error("tools/call", retry("delete", asked, "{confirm:" + YES + "},arguments:{folder:'home'}"))
                        .toString())
                .contains("other arguments");
        assertThat(modern.error("tools/call", retry("swallow", asked, "{},arguments:{folder:'tmp'}"))
                        .toString())
                .contains("Invalid or expired");
        assertThat(text(modern.result(
                        "tools/call", retry("delete", asked, "{confirm:" + YES + "},arguments:{folder:'tmp'}"))))
                .isEqualTo("deleted 3");
    }

    @Test
    void questionThatWasNotShownCannotBeAnsweredAhead() throws IOException {
        String both = "{first:" + word("a") + ",second:" + word("b") + "}";
        JsonNode asked = modern.call("twice", "{}");

        assertThat(modern.result("tools/call", retry("twice", asked, both))
                        .at("/inputRequests")
                        .propertyNames())
                .containsExactly("second");
        assertThat(modern.result("tools/call", "{name:'twice',inputResponses:" + both + "}")
                        .at("/inputRequests")
                        .propertyNames())
                .containsExactly("second");
    }

    @Test
    void progressIsNotRepeatedWhenTheMethodRunsAgain() throws IOException {
        older.startWithProgress("twice");
        List<Integer> progress = new ArrayList<>();
        JsonNode message = older.read();
        for (; message.has("method"); message = older.read()) {
            if (message.has("id")) {
                older.answer(message, word("w" + progress.size()));
            } else {
                progress.add(message.at("/params/progress").asInt());
            }
        }

        assertThat(progress).containsExactly(1, 2, 3).inOrder();
        assertThat(text(message.required("result"))).isEqualTo("w1 w2");
    }

    @Test
    void severalQuestionsShareARound() throws IOException {
        String poem = "{role:'assistant',model:'m',content:{type:'text',text:'roses'}}";
        String roots = "{roots:[{uri:'file:///a'}]}";
        JsonNode asked = modern.call("survey", "{}");
        older.start("tools/call", "{name:'survey'}");
        older.answer(older.read(), poem);
        older.answer(older.read(), roots);

        String expected = "roses [Root[uri=file:///a, name=null]]";
        assertThat(text(older.read().required("result"))).isEqualTo(expected);
        assertThat(text(modern.result("tools/call", retry("survey", asked, "{poem:" + poem + ",roots:" + roots + "}"))))
                .isEqualTo(expected);
    }

    @Test
    void olderClientMayRefuseOrCancel() throws IOException {
        older.start("tools/call", "{name:'delete'}");
        older.send("{jsonrpc:'2.0',id:" + older.read().required("id") + ",error:{code:-1,message:'busy'}}");
        assertThat(text(older.read().required("result"))).isEqualTo("The client refused elicitation/create: busy");

        int id = older.start("tools/call", "{name:'delete'}");
        JsonNode question = older.read();
        older.cancel(id);
        assertThat(older.read().at("/params/requestId")).isEqualTo(question.required("id"));
        older.answer(question, YES);
        older.assertServing();
    }

    @Test
    void revisionWithoutMultipleChoiceGetsCheckboxes() throws IOException {
        try (Client client = new Client(Launch.desk().start(), "2025-06-18", Web.CAPABILITIES)) {
            client.start("tools/call", "{name:'order'}");
            JsonNode question = client.read();
            JsonNode fields = question.at("/params/requestedSchema/properties");
            client.answer(question, "{action:'accept',content:{main:'HAM','extras.EGG':true}}");

            assertThat(fields.at("/main/enumNames")).isEqualTo(json("['Ham','Egg']"));
            assertThat(fields.at("/extras.EGG/type").asString()).isEqualTo("boolean");
            assertThat(text(client.read().required("result")))
                    .isEqualTo("Accepted[value=Order[main=HAM, extras=[EGG]]]");
        }
    }

    @Test
    void clientThatCannotAnswerIsToldWhatItLacks() throws IOException {
        try (Client client = Launch.desk().connect()) {
            JsonNode result = client.call("swallow", "{}");

            assertThat(result.path("isError").asBoolean()).isTrue();
            assertThat(text(result)).contains("does not offer elicitation");
        }
    }

    @Test
    void endOfInputEndsQuestionsAndSubscriptionsWithoutWaiting() throws IOException {
        try (Client client = new Client(
                Launch.desk().env("MCP_SHUTDOWN_SECONDS", "600").start(), Client.HANDSHAKE, Web.CAPABILITIES)) {
            client.start(
                    "subscriptions/listen",
                    "{notifications:{},_meta:{'io.modelcontextprotocol/protocolVersion':'2026-07-28','io.modelcontextprotocol/clientCapabilities':{}}}");
            client.read();
            client.start("tools/call", "{name:'delete'}");
            client.read();
            Child.Outcome outcome = client.child.finish();

            assertThat(outcome.out()).contains("ended before the client answered");
            assertThat(outcome.out()).contains("\"resultType\":\"complete\"");
            assertThat(outcome.exitCode()).isEqualTo(0);
        }
    }
}
