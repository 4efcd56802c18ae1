/** What the benchmarks' evaluators share. Not part of the API. */
@NullMarked
package dev.samerows.evaluation.internal.benchmark;

import org.jspecify.annotations.NullMarked;
