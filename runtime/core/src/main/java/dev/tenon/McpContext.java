package dev.tenon;

/** The call in progress. Declare a parameter of this type to get it; it never appears in a schema. */
public interface McpContext {
    /** Reports progress, if the client asked for it. A value no greater than the last one is dropped. */
    void progress(double done, double total);

    /** Reports progress with a message for the user. */
    void progress(double done, double total, String message);

    /** Whether the client has cancelled the call. Its result is then discarded. */
    boolean isCancelled();

    /** Runs the callback when the call is cancelled, or at once if it already is. */
    void onCancel(Runnable callback);
}
