-- Format 1, with a finished task and one whose process has died. It must keep opening as it is.
CREATE TABLE tenon_tasks (id TEXT PRIMARY KEY, owner TEXT NOT NULL, revision BIGINT NOT NULL, created_at BIGINT NOT NULL,
  expires_at BIGINT NOT NULL, status TEXT NOT NULL, bytes BIGINT NOT NULL, fetched INTEGER NOT NULL, runner TEXT,
  lease_until BIGINT NOT NULL, details TEXT NOT NULL, result TEXT);
CREATE INDEX tenon_tasks_owner ON tenon_tasks (owner, fetched, created_at, bytes);
CREATE INDEX tenon_tasks_runner ON tenon_tasks (runner);
CREATE INDEX tenon_tasks_expiry ON tenon_tasks (expires_at);
CREATE TABLE tenon_tasks_format (version INTEGER NOT NULL);
INSERT INTO tenon_tasks_format VALUES (1);
INSERT INTO tenon_tasks VALUES ('aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', '761251ae04b12c402225c1cce2c6d26fdfed59eb60e81babc786dbbc9c8ca152', 2,
  1798797600000, 1798884000000, 'COMPLETED', 1108, 0, NULL, 1000,
  '{"lastUpdatedAt":"2027-01-01T10:00:01Z","scopes":["safe"],"readOnly":false}',
  '{"content":[{"type":"text","text":"gold"}],"isError":false,"resultType":"complete"}');
INSERT INTO tenon_tasks VALUES ('bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', '761251ae04b12c402225c1cce2c6d26fdfed59eb60e81babc786dbbc9c8ca152', 2,
  1798797600000, 1798884000000, 'WORKING', 1400, 0, '3b1f0c52-6f0e-4c57-9d55-0f6a8a1c7e21', 1000,
  '{"lastUpdatedAt":"2027-01-01T10:00:01Z","readOnly":false,"progress":{"progress":1,"total":4},"statusMessage":"1 of 4"}', NULL);
