package dev.tenon.tasks.internal.store;

import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * Keeps tasks in one table, which several processes may share. An unfinished task names the process that runs it, and
 * that process renews the task's lease for as long as it lives.
 */
public final class JdbcStore implements TaskStore {
    private static final int IDS_PER_QUERY = 500;

    /** Takes this process's name as its parameter. It is null, and so not true, for a finished task. */
    private static final String ABANDONED = "CASE WHEN runner <> ? AND lease_until < NOW_MILLIS THEN 1 ELSE 0 END";

    private final Database database;
    private final long leaseMillis;
    private final String runner = UUID.randomUUID().toString();

    public JdbcStore(DataSource source, Duration lease) {
        this.database = new Database(source);
        this.leaseMillis = lease.toMillis();
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public void insert(Task task) {
        database.update(
                """
                INSERT INTO tenon_tasks
                  (id, owner, revision, created_at, expires_at, status, bytes, fetched, runner, lease_until, details)
                VALUES (?, ?, ?, ?, ?, ?, ?, 0, ?, NOW_MILLIS + ?, ?)
                """,
                task.id(),
                task.owner(),
                task.revision(),
                task.createdAt().toEpochMilli(),
                task.expiresAt().toEpochMilli(),
                task.status().name(),
                task.bytes(),
                runner,
                leaseMillis,
                Json.writeText(task.details()));
    }

    @Override
    public Optional<Entry> find(String id) {
        return database
                .query(
                        JdbcStore::entry,
                        "SELECT *, " + ABANDONED + " AS abandoned FROM tenon_tasks WHERE id = ?",
                        runner,
                        id)
                .stream()
                .findFirst();
    }

    private static Entry entry(ResultSet row) throws SQLException {
        Task task = new Task(
                row.getString("id"),
                row.getString("owner"),
                row.getLong("revision"),
                Instant.ofEpochMilli(row.getLong("created_at")),
                Instant.ofEpochMilli(row.getLong("expires_at")),
                TaskStatus.valueOf(row.getString("status")),
                row.getLong("bytes"),
                JsonObject.from(Json.parse(row.getString("details"))),
                row.getString("result"));
        return new Entry(task, row.getInt("fetched") == 1, row.getInt("abandoned") == 1);
    }

    @Override
    public boolean replace(Task next) {
        String sql = "UPDATE tenon_tasks SET revision = ?, status = ?, bytes = ?, details = ?, result = ?"
                + (next.status().isFinal() ? ", runner = NULL" : "") + " WHERE id = ? AND revision = ?";
        return database.update(
                        sql,
                        next.revision(),
                        next.status().name(),
                        next.bytes(),
                        Json.writeText(next.details()),
                        next.result(),
                        next.id(),
                        next.revision() - 1)
                == 1;
    }

    @Override
    public void markFetched(String id) {
        database.update("UPDATE tenon_tasks SET fetched = 1 WHERE id = ?", id);
    }

    @Override
    public Usage usageOf(String owner) {
        return database.query(
                        row -> new Usage(row.getLong(1), row.getLong(2)),
                        "SELECT COUNT(*), COALESCE(SUM(bytes), 0) FROM tenon_tasks WHERE owner = ?",
                        owner)
                .get(0);
    }

    @Override
    public boolean deleteOldestFetched(String owner) {
        return database.update("""
                DELETE FROM tenon_tasks WHERE id =
                  (SELECT id FROM tenon_tasks WHERE owner = ? AND fetched = 1 ORDER BY created_at LIMIT 1)
                """, owner) == 1;
    }

    @Override
    public void deleteExpired(Instant now) {
        database.update("DELETE FROM tenon_tasks WHERE expires_at <= ?", now.toEpochMilli());
    }

    @Override
    public Map<String, Long> revisionsOf(List<String> ids) {
        Map<String, Long> revisions = new HashMap<>();
        for (int from = 0; from < ids.size(); from += IDS_PER_QUERY) {
            List<String> some = ids.subList(from, Math.min(ids.size(), from + IDS_PER_QUERY));
            String sql = "SELECT id, revision FROM tenon_tasks WHERE " + ABANDONED + " = 0 AND id IN ("
                    + String.join(", ", Collections.nCopies(some.size(), "?")) + ")";
            database.query(
                            row -> Map.entry(row.getString(1), row.getLong(2)),
                            sql,
                            Stream.concat(Stream.of(runner), some.stream()).toArray())
                    .forEach(found -> revisions.put(found.getKey(), found.getValue()));
        }
        return revisions;
    }

    @Override
    public void renewLeases() {
        database.update("UPDATE tenon_tasks SET lease_until = NOW_MILLIS + ? WHERE runner = ?", leaseMillis, runner);
    }

    @Override
    public void close() {
        database.close();
    }
}
