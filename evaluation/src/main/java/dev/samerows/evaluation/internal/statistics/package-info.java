/** Confidence intervals. Not part of the API. */
@NullMarked
package dev.samerows.evaluation.internal.statistics;

import org.jspecify.annotations.NullMarked;
