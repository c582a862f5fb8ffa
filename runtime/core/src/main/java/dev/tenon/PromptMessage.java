package dev.tenon;

import static java.util.Objects.requireNonNull;

/**
 * One message of a prompt.
 *
 * @param role who speaks
 * @param content what is said
 */
public record PromptMessage(Role role, Content content) {
    public PromptMessage {
        requireNonNull(role, "role");
        requireNonNull(content, "content");
    }

    /** Returns the user's text. */
    public static PromptMessage user(String text) {
        return user(Content.text(text));
    }

    /** Returns the user's content. */
    public static PromptMessage user(Content content) {
        return new PromptMessage(Role.USER, content);
    }

    /** Returns the assistant's text. */
    public static PromptMessage assistant(String text) {
        return assistant(Content.text(text));
    }

    /** Returns the assistant's content. */
    public static PromptMessage assistant(Content content) {
        return new PromptMessage(Role.ASSISTANT, content);
    }

    /** Who speaks a message. */
    public enum Role {
        USER,
        ASSISTANT
    }
}
