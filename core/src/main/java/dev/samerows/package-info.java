/** The words that every part of samerows shares: environments, limits, outcomes and verdicts. */
@NullMarked
package dev.samerows;

import org.jspecify.annotations.NullMarked;
