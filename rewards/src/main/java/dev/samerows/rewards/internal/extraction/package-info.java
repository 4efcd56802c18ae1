/** Finds the SQL in a completion. */
@NullMarked
package dev.samerows.rewards.internal.extraction;

import org.jspecify.annotations.NullMarked;
