/** Sets up, deploys and checks the app, through the Databricks CLI. */
@NullMarked
package dev.tenon.samples.databricks.commands;

import org.jspecify.annotations.NullMarked;
