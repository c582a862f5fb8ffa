/** Sends one request to the app, and reads or explains what comes back. */
@NullMarked
package dev.tenon.samples.proxy.http;

import org.jspecify.annotations.NullMarked;
