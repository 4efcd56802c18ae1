/** What a gold's outermost ORDER BY and LIMIT decide, and what they leave open. */
@NullMarked
package dev.samerows.comparators.internal.order;

import org.jspecify.annotations.NullMarked;
