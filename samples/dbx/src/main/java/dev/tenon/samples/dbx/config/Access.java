package dev.tenon.samples.dbx.config;

/** DBX's permission modes for agents, from the narrowest to the widest. */
public enum Access {
    READ_ONLY,
    /** "Data read/write", which also holds while no policy is saved: rows may change, but not the schema. */
    WRITE_ROWS,
    /** Any statement. */
    FULL;

    Access atMost(Access ceiling) {
        return compareTo(ceiling) <= 0 ? this : ceiling;
    }
}
