/** Lets clients of the handshake revisions, 2024-11-05 to 2025-11-25, talk to the stateless engine. */
@NullMarked
package dev.tenon.internal.bridge;

import org.jspecify.annotations.NullMarked;
