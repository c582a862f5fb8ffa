/** JSON-RPC messages that keep their text, and the failures and log lines that tell the user what went wrong. */
@NullMarked
package dev.tenon.samples.proxy.rpc;

import org.jspecify.annotations.NullMarked;
