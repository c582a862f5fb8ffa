package dev.tenon.samples.dbx.server;

import dev.tenon.ToolException;
import dev.tenon.samples.dbx.config.Access;
import dev.tenon.samples.sqlguard.Dialect;
import dev.tenon.samples.sqlguard.SqlGuard;
import java.util.Optional;

/** Decides whether SQL may be sent at a level of access. */
final class Gate {
    private Gate() {}

    /** Refuses SQL that is not allowed. Returns whether it is plainly a read. */
    static boolean admit(Dialect dialect, Access access, String sql) {
        Optional<String> notARead = SqlGuard.whyNotARead(dialect, sql);
        if (notARead.isEmpty()) {
            return true;
        }
        if (!access.canWrite()) {
            throw refusal(notARead.get(), access);
        }
        SqlGuard.whyNotSelfContained(dialect, sql).ifPresent(reason -> {
            throw refusal(reason, access);
        });
        if (access == Access.WRITE_ROWS) {
            SqlGuard.whyNotARowChange(dialect, sql).ifPresent(reason -> {
                throw refusal(reason, access);
            });
        }
        return false;
    }

    static ToolException refusal(String reason, Access access) {
        return new ToolException("Refused: " + reason
                + switch (access) {
                    case READ_BY_DEFAULT ->
                        " This server is read-only. Only the user may change that, with DBX_MCP_ALLOW_WRITES=1.";
                    case READ_BY_POLICY -> " DBX marks this connection read-only.";
                    case WRITE_ROWS -> " DBX's MCP settings allow only ordinary changes to rows.";
                    case FULL -> "";
                });
    }
}
