package dev.tenon;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Serves a method as a resource, which a client reads by its URI. If the URI has variables, it is a resource template.
 *
 * <p>A {@code String} result is served as text, a {@code byte[]} as binary data, {@link ResourceContents} as they are,
 * and any other type as JSON. An empty {@code Optional} is "not found".
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface McpResource {
    /**
     * The URI. Each variable goes to the parameter of that name: {@code {x}} is one path segment, {@code {+path}} is
     * several, and {@code {?a,b}} is an optional query.
     */
    String value();

    /** The name, used as written. Defaults to the method's name, in the server's {@link Naming}. */
    String name() default "";

    /** A name for people to read. */
    String title() default "";

    /** Says what the resource holds. Defaults to the method's Javadoc. */
    String description() default "";

    /** Defaults to {@code text/plain}, {@code application/octet-stream} or {@code application/json}, by result type. */
    String mimeType() default "";

    /** How long a client may reuse what it read. */
    int cacheSeconds() default 0;

    /** Whether a cache may give one caller's contents to another. Leave it off unless all callers may see the same. */
    boolean cacheShared() default false;

    /** The length of the contents in bytes, where it is fixed. Not for a template. */
    long size() default -1;

    /** Who the contents are for. */
    PromptMessage.Role[] audience() default {};

    /** How much the contents matter, from 0 to 1. By default no priority is sent. */
    double priority() default -1;

    /** Icons for a host to show. */
    McpIcon[] icons() default {};

    /** The {@code _meta} of its definition, as a JSON object. */
    String meta() default "";

    /** The OAuth scopes that a caller over HTTP needs, all of them. */
    String[] scopes() default {};
}
