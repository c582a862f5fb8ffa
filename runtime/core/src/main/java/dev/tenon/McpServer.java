package dev.tenon;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the class that declares an MCP server. For a class {@code Zones} the processor writes {@code ZonesMcp}, which has a
 * builder, and a {@code main} method when every class of the server can be built without arguments.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface McpServer {
    /** The name that hosts show: letters, digits, {@code -} and {@code _}, preferably 16 characters or fewer. */
    String name();

    /** A name for people to read. */
    String title() default "";

    /** Tells people what the server is for. */
    String description() default "";

    /** The server's home page. */
    String websiteUrl() default "";

    /** Icons for a host to show. */
    McpIcon[] icons() default {};

    /** The version that hosts show. */
    String version() default "0.0.0";

    /** Tells the model how to use the server. Defaults to the class's Javadoc. */
    String instructions() default "";

    /** The folder of markdown prompts, relative to the compiler option {@code -Atenon.root}. By default there is none. */
    String prompts() default "";

    /** Adds a read-only tool of this name that lets the model fetch the prompts, for hosts that do not show prompts. */
    String promptTool() default "";

    /** The folder of skills, each a folder with a {@code SKILL.md}. It is found as {@link #prompts} is. */
    String skills() default "";

    /** The files to leave out of the prompt and skill folders, as patterns of {@code .gitignore}: {@code user.md} or {@code drafts/**}. */
    String[] exclude() default {};

    /** Further classes with annotated methods, from this module or a jar. */
    Class<?>[] include() default {};

    /** How the names of tools, prompts, arguments and properties are spelled. */
    Naming naming() default Naming.SNAKE_CASE;

    /**
     * Types that only the mapper given to the builder knows how to read or write. They and their subtypes are left to
     * it unchecked, and their schema allows any JSON.
     */
    Class<?>[] mappedByJackson() default {};

    /**
     * Keys that a host adds to every tool call, such as n8n's {@code toolCallId}. They are dropped, unless the tool has
     * an argument of that name. Any other unknown key is an error.
     */
    String[] ignoredArguments() default {};

    /** How long a client may reuse the lists of tools, prompts and resources. */
    int cacheSeconds() default 0;

    /** The deadline of every call, after which it is cancelled and gets an error. A tool may set its own. 0 means none. */
    int timeoutSeconds() default 0;

    /** The size of the largest result of a tool, prompt or resource. A larger one becomes an error. A tool may set its own. */
    int maxResultBytes() default 16 << 20;
}
