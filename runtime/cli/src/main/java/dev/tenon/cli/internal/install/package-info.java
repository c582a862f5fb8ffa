/** The {@code install} command: adds a server to a host's configuration file and changes nothing else in it. */
@NullMarked
package dev.tenon.cli.internal.install;

import org.jspecify.annotations.NullMarked;
