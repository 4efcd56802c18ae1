/** The comparators with options, which read values where hashes cannot decide. */
@NullMarked
package dev.samerows.comparators.internal.fair;

import org.jspecify.annotations.NullMarked;
