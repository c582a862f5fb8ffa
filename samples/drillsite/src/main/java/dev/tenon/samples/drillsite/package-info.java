/** Starts the drill-site jar: reads its settings and wires the MCP server to a backend. */
@NullMarked
package dev.tenon.samples.drillsite;

import org.jspecify.annotations.NullMarked;
