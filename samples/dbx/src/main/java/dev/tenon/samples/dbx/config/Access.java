package dev.tenon.samples.dbx.config;

/** What an agent may do on a connection. */
public enum Access {
    /** Reads only, because the server was not started with writes allowed. */
    READ_BY_DEFAULT,
    /** Reads only, because DBX says so. */
    READ_BY_POLICY,
    /** DBX's "data read/write": rows may change, but not the schema. */
    WRITE_ROWS,
    /** Any statement. */
    FULL;

    public boolean canWrite() {
        return this == WRITE_ROWS || this == FULL;
    }
}
