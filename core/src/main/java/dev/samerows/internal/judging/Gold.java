package dev.samerows.internal.judging;

import dev.samerows.QueryException;
import dev.samerows.compare.Expectation;
import java.util.Set;

/** A gold, settled on one member. */
sealed interface Gold {
  /** The gold ran. */
  record Expected(Expectation expectation, long steps, Set<String> volatileNames) implements Gold {}

  /**
   * The gold failed.
   *
   * @param when the {@link System#nanoTime} of the failure
   */
  record Failed(QueryException failure, long when) implements Gold {}
}
