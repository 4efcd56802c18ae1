/** Groups of near-identical pairs, and splits that keep each group whole. */
@NullMarked
package dev.samerows.evaluation.grouping;

import org.jspecify.annotations.NullMarked;
