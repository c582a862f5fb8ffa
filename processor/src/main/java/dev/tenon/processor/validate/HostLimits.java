package dev.tenon.processor.validate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.processor.model.Feature;
import dev.tenon.processor.model.ServedClass;
import dev.tenon.processor.model.ServerModel;
import dev.tenon.processor.report.Report;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.schema.EnforcedRules;
import dev.tenon.processor.schema.JsonText;
import dev.tenon.processor.schema.Listings;
import dev.tenon.processor.schema.SchemaTooLarge;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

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

    void check() {
        int tools = 0;
        for (ServedClass served : server.classes()) {
            Listings listings = new Listings(served.types());
            served.tools().forEach(tool -> check(tool, listings));
            Stream.<Feature.Method>concat(served.prompts().stream(), served.resources().stream())
                    .forEach(feature ->
                            checkWritable(feature, () -> new EnforcedRules(served.types()).of(feature, Map.of())));
            tools += served.tools().size();
        }
        warnIfOver(
                tools,
                TOOLS,
                server.site(),
                "The server has %d tools, and some hosts drop those past %d. Split it, or merge tools.");
    }

    private void check(Feature.Tool tool, Listings listings) {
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
        checkWritable(
                tool,
                () -> warnIfOver(
                        JsonText.compact(requireNonNull(listings.tool(tool).get("inputSchema")))
                                .getBytes(UTF_8)
                                .length,
                        INPUT_SCHEMA_BYTES,
                        tool.site(),
                        "This tool's input schema has %d bytes, and some hosts strip one past %d. Take fewer or smaller types."));
    }

    private void checkWritable(Feature feature, Runnable writeSchemas) {
        try {
            writeSchemas.run();
        } catch (SchemaTooLarge e) {
            report.add(
                    Rule.UNSUPPORTED_TYPE,
                    feature.site(),
                    "A schema of " + feature.name() + " " + e.getMessage() + ". Use flatter types.");
        }
    }

    private void warnIfOver(int size, int limit, Site site, String format) {
        if (size > limit) {
            report.add(Rule.HOST_LIMIT, site, String.format(Locale.ROOT, format, size, limit));
        }
    }
}
