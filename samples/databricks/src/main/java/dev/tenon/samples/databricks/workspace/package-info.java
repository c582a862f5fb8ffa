/** Calls the workspace with the right identity and within a deadline, and explains its failures. */
@NullMarked
package dev.tenon.samples.databricks.workspace;

import org.jspecify.annotations.NullMarked;
