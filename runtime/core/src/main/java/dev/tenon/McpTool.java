package dev.tenon;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Serves a method as a tool, a function that the model can call. Its Javadoc becomes the description, its parameters
 * the input schema, and its return type the output schema.
 *
 * <p>The method may be static or package-private, and is called concurrently. {@link #readOnly}, {@link
 * #destructive}, {@link #idempotent} and {@link #openWorld} are hints to the host, which assumes the worst without them.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface McpTool {
    /** The name, used as written. Defaults to the method's name, in the server's {@link Naming}. */
    String name() default "";

    /** A name for people to read. */
    String title() default "";

    /** Tells the model what the tool does. Defaults to the method's Javadoc. */
    String description() default "";

    /** Whether the tool changes nothing. */
    boolean readOnly() default false;

    /** Whether the tool may delete or overwrite, and not only add. */
    boolean destructive() default true;

    /** Whether repeating a call has no further effect. */
    boolean idempotent() default false;

    /** Whether the tool reaches an open set of outside things, as a web search does. */
    boolean openWorld() default true;

    /** The OAuth scopes that a caller over HTTP needs, all of them. */
    String[] scopes() default {};

    /** The deadline, after which a call is cancelled and gets an error. It defaults to the server's; an explicit 0 means none. */
    int timeoutSeconds() default 0;

    /** Whether cancelling the call interrupts its thread. An interrupt closes any NIO channel that the thread is using. */
    boolean interruptible() default false;

    /**
     * Whether a call becomes a task: the request is answered at once, and the client fetches the result later. A client
     * without MCP's tasks extension waits as usual. It needs {@code tenon-tasks}.
     */
    boolean task() default false;

    /** The size of the largest result. Above it, the model is told to ask for less. It defaults to the server's. */
    int maxResultBytes() default 0;

    /** An HTML file of the project, such as {@code views/chart.html}, that a host with MCP Apps shows for the result. */
    String view() default "";

    /** Whether only this server's views call it. Hosts keep it from the model, but that is not access control. */
    boolean viewOnly() default false;

    /** Icons for a host to show. */
    McpIcon[] icons() default {};

    /** The {@code _meta} of its definition, as a JSON object. */
    String meta() default "";
}
