package dev.tenon.samples.sqlguard;

/** How a text will be read: by any server of a {@link Dialect}, or by one {@link Session} whose settings are known. */
public sealed interface Syntax permits Dialect, Syntax.Session {
    /** The family of databases. */
    Dialect dialect();

    /**
     * A PostgreSQL or MySQL session that has said how it reads quotes. The text must run in that very session.
     *
     * @param dialect the family of databases
     * @param backslashEscapes whether {@code standard_conforming_strings}, or {@code NO_BACKSLASH_ESCAPES}, is off
     * @param ansiQuotes whether double quotes enclose a name, as they always do on PostgreSQL
     */
    record Session(Dialect dialect, boolean backslashEscapes, boolean ansiQuotes) implements Syntax {}
}
