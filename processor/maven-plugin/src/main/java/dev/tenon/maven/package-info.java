/** The Maven plugin. Its goals do the work, and {@link dev.tenon.maven.BuildExtension} adds them to a build. */
@NullMarked
package dev.tenon.maven;

import org.jspecify.annotations.NullMarked;
