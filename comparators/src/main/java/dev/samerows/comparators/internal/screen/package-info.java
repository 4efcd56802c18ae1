/** Finds the shapes of hard-coded answers in the tokens of a query. */
@NullMarked
package dev.samerows.comparators.internal.screen;

import org.jspecify.annotations.NullMarked;
