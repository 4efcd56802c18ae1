/** Says why a candidate does not match its gold. */
@NullMarked
package dev.samerows.comparators.explain;

import org.jspecify.annotations.NullMarked;
