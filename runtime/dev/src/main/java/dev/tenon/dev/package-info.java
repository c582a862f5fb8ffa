/** Live reload. It needs a JDK and is for development only, so it is no part of a shipped server. */
@NullMarked
package dev.tenon.dev;

import org.jspecify.annotations.NullMarked;
