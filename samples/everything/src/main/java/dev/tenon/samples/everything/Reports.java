package dev.tenon.samples.everything;

import dev.tenon.LogLevel;
import dev.tenon.McpContext;
import dev.tenon.McpTool;
import java.util.List;

/** What a call can tell the client besides its result. */
final class Reports {
    private static final long PAUSE_MILLIS = 50;

    /** Reports its progress. */
    @McpTool(readOnly = true)
    String testToolWithProgress(McpContext context) throws InterruptedException {
        for (int done = 0; done <= 100; done += 50) {
            context.progress(done, 100);
            Thread.sleep(PAUSE_MILLIS);
        }
        return "Finished";
    }

    /** Logs three messages as it works. */
    @McpTool(readOnly = true)
    String testToolWithLogging(McpContext context) throws InterruptedException {
        for (String step : List.of("Tool execution started", "Tool processing data", "Tool execution completed")) {
            context.log(LogLevel.INFO, step);
            Thread.sleep(PAUSE_MILLIS);
        }
        return "Finished";
    }

    /** Logs one message, which reaches only a client that wants it. */
    @McpTool(readOnly = true)
    String testLoggingTool(McpContext context) {
        context.log(LogLevel.INFO, "The tool ran");
        return "Logged";
    }

    /** Announces that the list of tools changed. */
    @McpTool
    void testTriggerToolChange(McpContext context) {
        context.changes().toolListChanged();
    }

    /** Announces that the list of prompts changed. */
    @McpTool
    void testTriggerPromptChange(McpContext context) {
        context.changes().promptListChanged();
    }
}
