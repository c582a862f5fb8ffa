/** What the readers of a project's files share: finding them, reporting on them, and looking into markdown. */
@NullMarked
package dev.tenon.processor.read.files;

import org.jspecify.annotations.NullMarked;
