/** From completions to numbers. Start at {@link dev.samerows.rewards.Rewarder}. */
@NullMarked
package dev.samerows.rewards;

import org.jspecify.annotations.NullMarked;
