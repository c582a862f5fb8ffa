/** The MCP endpoints: streamable HTTP for every revision, and the SSE transport of 2024-11-05. */
@NullMarked
package dev.tenon.http.internal.endpoint;

import org.jspecify.annotations.NullMarked;
