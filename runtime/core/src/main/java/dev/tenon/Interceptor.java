package dev.tenon;

/** Runs around every tool call, prompt, resource read and completion. Pass one to a builder's {@code intercept}. */
@FunctionalInterface
public interface Interceptor {
    /** Either calls {@link InterceptedCall#proceed} once, or refuses the call by throwing a {@link ToolException}. */
    void intercept(InterceptedCall call) throws Exception;
}
