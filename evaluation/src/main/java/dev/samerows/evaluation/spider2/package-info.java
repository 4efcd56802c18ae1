/**
 * Scores submissions to Spider 2.0 as its official scripts do. Start at {@code Spider2Evaluator}.
 */
@NullMarked
package dev.samerows.evaluation.spider2;

import org.jspecify.annotations.NullMarked;
