/** What a benchmark run gives, and the files that record it. */
@NullMarked
package dev.samerows.evaluation.benchmark;

import org.jspecify.annotations.NullMarked;
