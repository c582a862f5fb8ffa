/** Tool calls that outlive their request. {@link dev.tenon.tasks.Tasks} says where they are kept, and their limits. */
@NullMarked
package dev.tenon.tasks;

import org.jspecify.annotations.NullMarked;
