/** Finds the golds that cannot be trusted, and shows the evidence. */
@NullMarked
package dev.samerows.evaluation.audit;

import org.jspecify.annotations.NullMarked;
