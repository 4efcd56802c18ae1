/** The stored description of a suite. */
@NullMarked
package dev.samerows.internal.suite;

import org.jspecify.annotations.NullMarked;
