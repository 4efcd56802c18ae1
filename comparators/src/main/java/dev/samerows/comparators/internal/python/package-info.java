/** What Python contributes to the official evaluators' verdicts. */
@NullMarked
package dev.samerows.comparators.internal.python;

import org.jspecify.annotations.NullMarked;
