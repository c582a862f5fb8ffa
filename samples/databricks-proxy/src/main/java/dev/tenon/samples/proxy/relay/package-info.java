/** Carries a client's stdio conversation over streamable HTTP, in both eras of the protocol. */
@NullMarked
package dev.tenon.samples.proxy.relay;

import org.jspecify.annotations.NullMarked;
