package dev.tenon.processor.source;

/** The framework whose annotation declares a method. {@link ForeignApis} says what its names mean. */
public enum Dialect {
    TENON,
    SPRING_AI,
    QUARKUS,
    LANGCHAIN4J,
    MCP_JAVA;

    /** Whether it is another framework's. All of them keep Java's names. */
    public boolean isForeign() {
        return this != TENON;
    }

    /** Whether a prompt's argument is optional unless it says otherwise. */
    public boolean hasOptionalPromptArguments() {
        return this == SPRING_AI;
    }

    /** Whether a record's component is optional unless it says otherwise. */
    public boolean hasOptionalComponents() {
        return this == QUARKUS;
    }

    /** Whether a prompt's string is the assistant's, a binary resource's is Base64, and either may return several. */
    public boolean convertsStrings() {
        return this == SPRING_AI;
    }
}
