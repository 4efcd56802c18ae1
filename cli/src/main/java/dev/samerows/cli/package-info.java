/** The {@code samerows} command. It only turns flags into calls of the library. */
@NullMarked
package dev.samerows.cli;

import org.jspecify.annotations.NullMarked;
