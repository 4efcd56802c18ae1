/** Runs one query at a time on a borrowed connection, under the limits. */
@NullMarked
package dev.samerows.internal.sandbox;

import org.jspecify.annotations.NullMarked;
