/** A team's MCP server on Databricks Apps. */
@NullMarked
package dev.tenon.samples.databricks;

import org.jspecify.annotations.NullMarked;
