/** The canonical encoding of values, and the keyed hash over it. */
@NullMarked
package dev.samerows.internal.hash;

import org.jspecify.annotations.NullMarked;
