/** From a stream of pairs to a stream of verdicts. */
@NullMarked
package dev.samerows.evaluation.pipeline;

import org.jspecify.annotations.NullMarked;
