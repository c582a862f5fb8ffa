/** Errors and warnings: the rules, where a finding points, and the list that holds findings until they are printed. */
@NullMarked
package dev.tenon.processor.report;

import org.jspecify.annotations.NullMarked;
