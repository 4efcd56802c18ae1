/** The comparators that need only row hashes. */
@NullMarked
package dev.samerows.comparators.internal.exact;

import org.jspecify.annotations.NullMarked;
