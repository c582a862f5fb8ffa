package dev.tenon.samples.databricks.settings;

/** Whose rights a call has. */
public enum RunAs {
    /** Whoever makes the call. */
    CALLER,
    /** The app's service principal. */
    APP,
    /** The owner of DATABRICKS_TOKEN, when the server runs outside Databricks Apps. */
    TOKEN_OWNER
}
