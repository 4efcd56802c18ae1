/** Comparing values in memory, under tolerance, ties and free column order. Not public API. */
@NullMarked
package dev.samerows.comparators.internal.matching;

import org.jspecify.annotations.NullMarked;
