/** The subcommands of {@code samerows pack}. */
@NullMarked
package dev.samerows.cli.internal.pack;

import org.jspecify.annotations.NullMarked;
