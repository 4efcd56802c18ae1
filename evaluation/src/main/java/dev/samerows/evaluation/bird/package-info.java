/** The BIRD benchmark's scores: EX, Soft-F1, VES and R-VES. */
@NullMarked
package dev.samerows.evaluation.bird;

import org.jspecify.annotations.NullMarked;
