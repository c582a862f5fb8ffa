package dev.tenon.samples.databricks;

import dev.tenon.samples.databricks.fake.FakeWorkspace;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One server on stdio and one fake workspace, for all tests of a class. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(90)
abstract class LocalServer {
    static final String SUBMIT = "POST /api/2.0/sql/statements";

    final FakeWorkspace workspace = new FakeWorkspace();
    Agent agent;

    /** Adds to the settings of a developer's computer. */
    Machine configure(Machine machine) {
        return machine;
    }

    @BeforeAll
    void start(@TempDir Path home) {
        agent = Agent.overStdio(configure(Machine.local(home, workspace)).server());
    }

    @BeforeEach
    void forgetEarlierTests() {
        workspace.reset();
        agent.progress.clear();
    }

    @AfterAll
    void stop() {
        agent.close();
        workspace.close();
    }
}
