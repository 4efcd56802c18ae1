/** What the benchmarks' evaluators share. Not public API. */
@NullMarked
package dev.samerows.evaluation.internal.benchmark;

import org.jspecify.annotations.NullMarked;
