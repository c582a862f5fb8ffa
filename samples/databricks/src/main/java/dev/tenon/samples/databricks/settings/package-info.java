/** Reads the environment and {@code .env.local}. */
@NullMarked
package dev.tenon.samples.databricks.settings;

import org.jspecify.annotations.NullMarked;
