/** Names: how Java's are spelled for clients, and which one a mistyped name meant. Also digests, which name a content. */
@NullMarked
package dev.tenon.spi.text;

import org.jspecify.annotations.NullMarked;
