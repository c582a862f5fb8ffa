/** The HTTP side: sign-in on Apps, and the landing page. */
@NullMarked
package dev.tenon.samples.databricks.web;

import org.jspecify.annotations.NullMarked;
