package dev.tenon.samples.dbx.server;

import dev.tenon.ToolException;
import dev.tenon.samples.dbx.config.Access;
import dev.tenon.samples.sqlguard.SqlGuard;
import dev.tenon.samples.sqlguard.Syntax;
import java.util.Optional;

/**
 * Decides whether SQL may be sent. A refusal names a setting only if that setting is what stands in the way.
 *
 * @param access what DBX allows
 * @param writesAreOn whether the user started this server with writes allowed
 */
record Gate(Access access, boolean writesAreOn) {
    boolean canWrite() {
        return writesAreOn && access != Access.READ_ONLY;
    }

    boolean admitsAnything() {
        return writesAreOn && access == Access.FULL;
    }

    /** Refuses SQL that is not allowed. Returns whether it is plainly a read. */
    boolean admit(Syntax syntax, String sql) {
        Optional<String> notARead = SqlGuard.whyNotARead(syntax, sql);
        if (notARead.isEmpty()) {
            return true;
        }
        Optional<String> never = SqlGuard.whyNotSelfContained(syntax, sql);
        if (never.isPresent()) {
            throw new ToolException("Refused: " + never.get());
        }
        if (admitsAnything()) {
            return false;
        }
        if (!SqlGuard.isAWrite(syntax, sql)) {
            throw new ToolException("Refused: " + notARead.get());
        }
        Optional<String> tooBroad = SqlGuard.whyNotARowChange(syntax, sql);
        if (!canWrite()) {
            throw refusal(notARead.get(), tooBroad.isEmpty() ? Access.WRITE_ROWS : Access.FULL);
        }
        if (tooBroad.isPresent()) {
            throw refusal(tooBroad.get(), Access.FULL);
        }
        return false;
    }

    ToolException refusal(String reason, Access needed) {
        String obstacle;
        if (access == Access.READ_ONLY) {
            obstacle = "DBX marks this connection read-only.";
        } else if (access.compareTo(needed) >= 0) {
            obstacle = "This server is read-only. Only the user may change that, with DBX_MCP_ALLOW_WRITES=1.";
        } else if (writesAreOn) {
            obstacle = "DBX's MCP settings allow only ordinary changes to rows. Only the user may grant full access.";
        } else {
            obstacle = "This server is read-only, and DBX's MCP settings would not allow this statement either.";
        }
        return new ToolException("Refused: " + reason + " " + obstacle);
    }
}
