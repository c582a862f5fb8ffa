package dev.tenon;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Serves a method as a prompt, a message template that the user picks. It returns a {@code String}, a
 * {@link PromptMessage}, a list of messages or a {@link PromptResult}.
 *
 * <p>Hosts send every argument as text, which is read into the parameter's type.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface McpPrompt {
    /** The name, used as written. Defaults to the method's name, in the server's {@link Naming}. */
    String name() default "";

    /** A name for people to read. */
    String title() default "";

    /** Tells the user what the prompt is for. Defaults to the method's Javadoc. */
    String description() default "";

    /** Icons for a host to show. */
    McpIcon[] icons() default {};

    /** The {@code _meta} of its definition, as a JSON object. */
    String meta() default "";

    /** The OAuth scopes that a caller over HTTP needs, all of them. */
    String[] scopes() default {};
}
