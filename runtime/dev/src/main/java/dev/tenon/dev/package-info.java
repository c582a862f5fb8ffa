/** Live reload, and the build steps that Maven and Gradle share. None of it is part of a shipped server. */
@NullMarked
package dev.tenon.dev;

import org.jspecify.annotations.NullMarked;
