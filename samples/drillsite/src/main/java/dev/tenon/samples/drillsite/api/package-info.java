/** The prospectivity API: an ordinary HTTP service that knows nothing of MCP. */
@NullMarked
package dev.tenon.samples.drillsite.api;

import org.jspecify.annotations.NullMarked;
