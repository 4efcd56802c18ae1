/** The files that benchmarks and trainers use, and their metrics. */
@NullMarked
package dev.samerows.evaluation;

import org.jspecify.annotations.NullMarked;
