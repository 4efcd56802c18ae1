/** What Python contributes to the official evaluators' verdicts. Not public API. */
@NullMarked
package dev.samerows.comparators.internal.python;

import org.jspecify.annotations.NullMarked;
