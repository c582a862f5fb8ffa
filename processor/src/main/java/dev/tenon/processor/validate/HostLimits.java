package dev.tenon.processor.validate;

import dev.tenon.processor.model.Feature;
import dev.tenon.processor.model.ServerModel;
import dev.tenon.processor.report.Report;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.schema.ServerDocuments;
import java.util.List;
import java.util.Locale;

/** Warns about the sizes past which some hosts cut or drop what a server lists. {@code docs/hosts.md} has the sources. */
final class HostLimits {
    private static final int TOOL_NAME = 40;
    private static final int SERVER_AND_TOOL_NAME = 59;
    private static final int DESCRIPTION = 1024;
    private static final int INPUT_SCHEMA_BYTES = 4000;
    private static final int TOOLS = 40;

    private final ServerModel server;
    private final Report report;

    HostLimits(ServerModel server, Report report) {
        this.server = server;
        this.report = report;
    }

    void check(ServerDocuments documents) {
        List<Feature.Tool> tools = server.classes().stream()
                .flatMap(served -> served.tools().stream())
                .toList();
        tools.forEach(tool -> check(tool, documents));
        warnIfOver(
                tools.size(),
                TOOLS,
                server.site(),
                "The server has %d tools, and some hosts drop those past %d. Split it, or merge tools.");
    }

    private void check(Feature.Tool tool, ServerDocuments documents) {
        warnIfOver(
                tool.name().length(),
                Math.min(TOOL_NAME, SERVER_AND_TOOL_NAME - server.name().length()),
                tool.site(),
                "This tool's name has %d characters, and hosts that put the server's name before it may cut or drop one past %d. Shorten either.");
        warnIfOver(
                tool.description().length(),
                DESCRIPTION,
                tool.site(),
                "This tool's description has %d characters, and some hosts cut it at %d. Shorten it.");
        warnIfOver(
                documents.inputSchemaBytes(tool),
                INPUT_SCHEMA_BYTES,
                tool.site(),
                "This tool's input schema has %d bytes, and some hosts strip one past %d. Take fewer or smaller types.");
    }

    private void warnIfOver(int size, int limit, Site site, String format) {
        if (size > limit) {
            report.add(Rule.HOST_LIMIT, site, String.format(Locale.ROOT, format, size, limit));
        }
    }
}
