package dev.tenon.samples.dbx.database;

import dev.tenon.samples.dbx.config.SavedConnection;
import dev.tenon.samples.dbx.config.Store;
import java.time.Duration;
import java.util.Optional;

/**
 * How one call connects.
 *
 * @param store DBX's files
 * @param saved the connection
 * @param database the database to open, or empty for the server's usual one
 * @param writable whether each statement commits; if not, the session is in the database's read-only mode
 */
public record Login(Store store, SavedConnection saved, String database, boolean writable) {
    String password() {
        return store.password(saved).orElse("");
    }

    UrlParams params() {
        return new UrlParams(saved, store.urlParams(saved));
    }

    Optional<Duration> timeout() {
        return store.policy().timeout(saved);
    }
}
