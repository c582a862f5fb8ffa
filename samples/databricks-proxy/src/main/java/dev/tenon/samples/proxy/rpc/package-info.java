/** JSON-RPC messages that keep their text, and failures that become error answers. */
@NullMarked
package dev.tenon.samples.proxy.rpc;

import org.jspecify.annotations.NullMarked;
