/** How a host starts a server quickly: the launch script, and the class-data archive that it has trained. */
@NullMarked
package dev.tenon.cli.internal.launch;

import org.jspecify.annotations.NullMarked;
