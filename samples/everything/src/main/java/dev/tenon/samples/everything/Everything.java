package dev.tenon.samples.everything;

import dev.tenon.McpServer;

/** Shows every part of the protocol. */
@McpServer(
        name = "everything",
        cacheSeconds = 60,
        skills = "skills",
        include = {
            Results.class,
            Reports.class,
            Forms.class,
            Rounds.class,
            Pages.class,
            Prompts.class,
            Resources.class,
            Jobs.class
        })
public final class Everything {
    private Everything() {}
}
