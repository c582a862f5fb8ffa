/** Reads and checks folders of skills. */
@NullMarked
package dev.tenon.processor.read.skill;

import org.jspecify.annotations.NullMarked;
