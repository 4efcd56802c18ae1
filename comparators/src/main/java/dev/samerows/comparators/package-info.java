/** What "the same rows" means: start at {@link dev.samerows.comparators.ResultComparators}. */
@NullMarked
package dev.samerows.comparators;

import org.jspecify.annotations.NullMarked;
