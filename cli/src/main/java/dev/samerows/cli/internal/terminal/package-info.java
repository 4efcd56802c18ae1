/** The streams, files, signals and exit status of one run of the command. */
@NullMarked
package dev.samerows.cli.internal.terminal;

import org.jspecify.annotations.NullMarked;
