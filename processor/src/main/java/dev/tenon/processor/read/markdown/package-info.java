/** Reads a folder of markdown files into prompts. {@link dev.tenon.processor.read.markdown.PromptFolder} is the way in. */
@NullMarked
package dev.tenon.processor.read.markdown;

import org.jspecify.annotations.NullMarked;
