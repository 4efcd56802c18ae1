/** The subcommands of {@code samerows suite}. */
@NullMarked
package dev.samerows.cli.internal.suite;

import org.jspecify.annotations.NullMarked;
