/** Runs the Databricks CLI for one workspace. Every failure is a {@link dev.tenon.ToolException} without a token. */
@NullMarked
package dev.tenon.samples.databrickscli;

import org.jspecify.annotations.NullMarked;
