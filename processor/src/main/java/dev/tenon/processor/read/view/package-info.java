/** Makes one page of a tool's view and the files that it names, since a host gives a view no server to load from. */
@NullMarked
package dev.tenon.processor.read.view;

import org.jspecify.annotations.NullMarked;
