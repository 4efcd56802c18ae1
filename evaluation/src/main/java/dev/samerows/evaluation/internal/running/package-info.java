/** How runs are set up, started and awaited. Not part of the API. */
@NullMarked
package dev.samerows.evaluation.internal.running;

import org.jspecify.annotations.NullMarked;
