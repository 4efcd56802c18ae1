/** The commands for labelled pairs: {@code confusion}, {@code split} and {@code label}. */
@NullMarked
package dev.samerows.cli.internal.labelled;

import org.jspecify.annotations.NullMarked;
