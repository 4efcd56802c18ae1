/** Comparing results whose columns may come in any order. */
@NullMarked
package dev.samerows.comparators.internal.columns;

import org.jspecify.annotations.NullMarked;
