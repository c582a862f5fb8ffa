package dev.tenon.samples.everything;

import dev.tenon.Answer;
import dev.tenon.McpContext;
import dev.tenon.McpTool;
import dev.tenon.Question;
import dev.tenon.Root;
import java.util.List;

/** Questions to the user, the model and the client. A method runs again after each round, so it asks before it acts. */
@SuppressWarnings("tenon:HostLimit") // The conformance suite fixes the names.
final class Rounds {
    record Name(String name) {}

    record Color(String color) {}

    record Confirmation(boolean ok) {}

    private static final Question<Answer<Name>> NAME = Question.form("user_name", "What is your name?", Name.class);

    /** Greets the user by name. */
    @McpTool(readOnly = true)
    String testInputRequiredResultElicitation(McpContext context) {
        return "Hello, " + name(context.ask(NAME)) + "!";
    }

    /** Reports progress, and then asks. */
    @McpTool(readOnly = true)
    String testStreamingElicitation(McpContext context) {
        context.progress(1, 2);
        return testInputRequiredResultElicitation(context);
    }

    /** Goes on only if the user agrees. */
    @McpTool(readOnly = true)
    String testInputRequiredResultRequestState(McpContext context) {
        Answer<Confirmation> answer = context.ask("confirm", "Go on?", Confirmation.class);
        return answer.accepted().filter(Confirmation::ok).isPresent() ? "state-ok: confirmed" : "Stopped";
    }

    /** The same question. Tenon refuses a state that was altered, so the method need not check. */
    @McpTool(readOnly = true)
    String testInputRequiredResultTamperedState(McpContext context) {
        return testInputRequiredResultRequestState(context);
    }

    /** Asks two questions, the second of which depends on the first. */
    @McpTool(readOnly = true)
    String testInputRequiredResultMultiRound(McpContext context) {
        String name = name(context.ask("step1", "What is your name?", Name.class));
        Answer<Color> color = context.ask("step2", "Which color do you like, " + name + "?", Color.class);
        return name + " likes " + color.accepted().map(Color::color).orElse("no color");
    }

    /**
     * Passes a prompt to the client's model.
     *
     * @param prompt what to send
     */
    @McpTool(readOnly = true)
    String testSampling(String prompt, McpContext context) {
        return "LLM response: " + context.sample("reply", prompt, 100);
    }

    /** Asks the client's model a question. */
    @McpTool(readOnly = true)
    String testInputRequiredResultSampling(McpContext context) {
        return context.sample("capital_question", "What is the capital of France?", 100);
    }

    /** Needs the client's model. Tenon refuses a client that has none. */
    @McpTool(readOnly = true)
    String testMissingCapability(McpContext context) {
        return testInputRequiredResultSampling(context);
    }

    /** Lists the client's roots. */
    @McpTool(readOnly = true)
    String testInputRequiredResultListRoots(McpContext context) {
        return "Roots: " + context.roots().stream().map(Root::uri).toList();
    }

    /** Asks the user, the model and the client in one round. */
    @McpTool(readOnly = true)
    String testInputRequiredResultMultipleInputs(McpContext context) {
        Question<String> greeting = Question.sample("greeting", "Write a greeting.", 50);
        Question<List<Root>> roots = Question.roots("client_roots");
        context.askTogether(NAME, greeting, roots);
        return context.ask(greeting) + " " + name(context.ask(NAME)) + ", with "
                + context.ask(roots).size() + " roots";
    }

    /** Gets a name in whichever way the client offers. */
    @McpTool(readOnly = true)
    String testInputRequiredResultCapabilities(McpContext context) {
        if (context.canAsk()) {
            return name(context.ask(NAME));
        }
        return context.canSample() ? context.sample("invented_name", "Invent a name.", 20) : "stranger";
    }

    private static String name(Answer<Name> answer) {
        return answer.accepted().map(Name::name).orElse("stranger");
    }
}
