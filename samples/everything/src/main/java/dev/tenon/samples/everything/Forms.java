package dev.tenon.samples.everything;

import dev.tenon.McpContext;
import dev.tenon.McpParam;
import dev.tenon.McpTitle;
import dev.tenon.McpTool;
import dev.tenon.Question;
import java.util.Set;

/** Forms for the user to fill in. */
final class Forms {
    /**
     * An account.
     *
     * @param username the name to sign in with
     * @param email where to send mail
     */
    record Account(String username, String email) {}

    /**
     * Asks for an account.
     *
     * @param message what to tell the user
     */
    @McpTool(readOnly = true)
    String testElicitation(String message, McpContext context) {
        return "User response: " + context.ask("account", message, Account.class);
    }

    enum Status {
        active,
        inactive,
        pending
    }

    record Profile(
            @McpParam(defaultValue = "John Doe") String name,
            @McpParam(defaultValue = "30") int age,
            @McpParam(defaultValue = "95.5") double score,
            @McpParam(defaultValue = "active") Status status,
            @McpParam(defaultValue = "true") boolean verified) {}

    /** Asks with a form that is filled in already. */
    @McpTool(readOnly = true)
    String testElicitationSep1034Defaults(McpContext context) {
        return "Elicitation completed: " + context.ask("profile", "Check your profile", Profile.class);
    }

    enum Plain {
        option1,
        option2,
        option3
    }

    enum Titled {
        @McpTitle("First")
        value1,
        @McpTitle("Second")
        value2,
        @McpTitle("Third")
        value3
    }

    record Choices(Plain one, @McpTitle("The best") Titled best, Set<Titled> several) {}

    /** Asks the user to choose from enums. */
    @McpTool(readOnly = true)
    String testChoices(McpContext context) {
        return "Chosen: " + context.ask("choices", "Choose", Choices.class);
    }

    /** Asks with a schema written by hand, which can hold what a record cannot, such as the deprecated enumNames. */
    @McpTool(readOnly = true)
    String testElicitationSep1330Enums(McpContext context) {
        String schema = """
                {"type": "object", "properties": {
                  "untitledSingle": {"type": "string", "enum": ["option1", "option2"]},
                  "titledSingle": {"type": "string", "oneOf": [
                    {"const": "value1", "title": "First"}, {"const": "value2", "title": "Second"}]},
                  "legacyEnum": {"type": "string", "enum": ["opt1", "opt2"], "enumNames": ["One", "Two"]},
                  "untitledMulti": {"type": "array", "items": {"type": "string", "enum": ["option1", "option2"]}},
                  "titledMulti": {"type": "array", "items": {"anyOf": [
                    {"const": "value1", "title": "First"}, {"const": "value2", "title": "Second"}]}}
                }}""";
        return "Elicitation completed: " + context.ask(Question.rawForm("choices", "Choose", schema));
    }
}
