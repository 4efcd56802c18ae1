/**
 * The interface for comparators. The ready ones are in the artifact {@code samerows-comparators}.
 */
@NullMarked
package dev.samerows.compare;

import org.jspecify.annotations.NullMarked;
