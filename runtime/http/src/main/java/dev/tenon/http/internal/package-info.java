/** Puts the endpoints behind the guards, in embedded Jetty or in an application's container. */
@NullMarked
package dev.tenon.http.internal;

import org.jspecify.annotations.NullMarked;
