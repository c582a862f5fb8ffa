/** What the agent sees: tools, resources, the prompt and their result types. */
@NullMarked
package dev.tenon.samples.drillsite.server;

import org.jspecify.annotations.NullMarked;
