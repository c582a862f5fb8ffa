/** The tools and prompts: all that the model sees. */
@NullMarked
package dev.tenon.samples.databricks.server;

import org.jspecify.annotations.NullMarked;
