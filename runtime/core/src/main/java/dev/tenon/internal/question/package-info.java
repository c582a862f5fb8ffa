/** Questions to the client, whose answers travel in sealed state between the runs of a method. */
@NullMarked
package dev.tenon.internal.question;

import org.jspecify.annotations.NullMarked;
