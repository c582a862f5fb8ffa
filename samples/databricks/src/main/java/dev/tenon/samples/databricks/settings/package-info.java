/** What the server is given: the environment, {@code .env.local}, and the files beside its jar. */
@NullMarked
package dev.tenon.samples.databricks.settings;

import org.jspecify.annotations.NullMarked;
