/** The commands {@code judge} and {@code diff}. */
@NullMarked
package dev.samerows.cli.internal.judge;

import org.jspecify.annotations.NullMarked;
