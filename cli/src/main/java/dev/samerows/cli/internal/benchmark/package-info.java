/** The commands that score a benchmark, and the audit of its golds. */
@NullMarked
package dev.samerows.cli.internal.benchmark;

import org.jspecify.annotations.NullMarked;
