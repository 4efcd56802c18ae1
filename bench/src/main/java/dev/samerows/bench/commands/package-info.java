/** Measurements of whole processes and long runs, started by {@code bench/run}. */
@NullMarked
package dev.samerows.bench.commands;

import org.jspecify.annotations.NullMarked;
