/** Gets the user's token from the Databricks CLI. */
@NullMarked
package dev.tenon.samples.proxy.auth;

import org.jspecify.annotations.NullMarked;
