package dev.tenon.samples.sqlguard;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A way in which databases differ on where quotes and comments end. A set of traits is one reading of a text. */
enum Trait {
    BACKSLASH_IN_SINGLE_QUOTES,
    BACKSLASH_IN_DOUBLE_QUOTES,
    /** {@code E'a\'b'} has escapes, and {@code U&"\0061"} spells a name in code points. */
    ESCAPE_PREFIXES,
    /** {@code r'a\'} has no escapes. */
    RAW_PREFIX,
    DOLLAR_QUOTES,
    BACKTICKS,
    BRACKETS,
    NESTED_COMMENTS,
    HASH_COMMENTS,
    /** {@code 1--1} is a subtraction. */
    DASHES_NEED_SPACE,
    /** A backslash at the end of a line comment may continue it. */
    CONTINUED_COMMENTS,
    /** Some block comments are code or optimizer hints. */
    ACTIVE_COMMENTS,
    /** {@code $a(')} is one token. */
    TCL_PARAMETERS,
    /** Variables are substituted before lexing, some spaces are not ASCII, and a bare URI is a name. */
    SPARK_TOKENS;

    /** Returns every reading that the server may apply, the usual one first. */
    static List<Set<Trait>> readings(Syntax syntax) {
        List<Set<Trait>> all = ofAnyServer(syntax.dialect());
        if (!(syntax instanceof Syntax.Session session)) {
            return all;
        }
        boolean inSingle = session.backslashEscapes();
        boolean inDouble = inSingle && !session.ansiQuotes();
        List<Set<Trait>> known = all.stream()
                .filter(reading -> reading.contains(BACKSLASH_IN_SINGLE_QUOTES) == inSingle
                        && reading.contains(BACKSLASH_IN_DOUBLE_QUOTES) == inDouble)
                .toList();
        return known.isEmpty() ? all : known;
    }

    private static List<Set<Trait>> ofAnyServer(Dialect dialect) {
        return switch (dialect) {
            case POSTGRESQL ->
                varying(EnumSet.of(ESCAPE_PREFIXES, DOLLAR_QUOTES, NESTED_COMMENTS), BACKSLASH_IN_SINGLE_QUOTES);
            case REDSHIFT ->
                varying(
                        EnumSet.of(BACKSLASH_IN_SINGLE_QUOTES, ESCAPE_PREFIXES, DOLLAR_QUOTES, NESTED_COMMENTS),
                        BACKSLASH_IN_SINGLE_QUOTES);
            case MYSQL ->
                varying(
                        EnumSet.of(
                                BACKSLASH_IN_SINGLE_QUOTES,
                                BACKSLASH_IN_DOUBLE_QUOTES,
                                BACKTICKS,
                                HASH_COMMENTS,
                                DASHES_NEED_SPACE,
                                CONTINUED_COMMENTS,
                                ACTIVE_COMMENTS),
                        BACKSLASH_IN_SINGLE_QUOTES, // NO_BACKSLASH_ESCAPES
                        BACKSLASH_IN_DOUBLE_QUOTES, // ANSI_QUOTES
                        BRACKETS, // MariaDB's MSSQL mode
                        DASHES_NEED_SPACE, // Doris and StarRocks
                        NESTED_COMMENTS); // Doris
            case SQLITE -> varying(EnumSet.of(BACKTICKS, BRACKETS, TCL_PARAMETERS));
            case DATABRICKS ->
                varying(EnumSet.of(
                        BACKSLASH_IN_SINGLE_QUOTES,
                        BACKSLASH_IN_DOUBLE_QUOTES,
                        RAW_PREFIX,
                        BACKTICKS,
                        NESTED_COMMENTS,
                        CONTINUED_COMMENTS,
                        ACTIVE_COMMENTS,
                        SPARK_TOKENS));
        };
    }

    private static List<Set<Trait>> varying(Set<Trait> usual, Trait... uncertain) {
        List<Set<Trait>> readings = new ArrayList<>(List.of(usual));
        for (Trait trait : uncertain) {
            for (Set<Trait> reading : List.copyOf(readings)) {
                Set<Trait> flipped = EnumSet.copyOf(reading);
                if (!flipped.remove(trait)) {
                    flipped.add(trait);
                }
                readings.add(flipped);
            }
        }
        return readings;
    }
}
