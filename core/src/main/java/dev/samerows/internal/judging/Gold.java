package dev.samerows.internal.judging;

import dev.samerows.QueryException;
import dev.samerows.compare.Expectation;
import dev.samerows.rows.RowHash;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A gold, settled on one member. */
sealed interface Gold {
  /**
   * The gold ran.
   *
   * @param nanos about how long it took
   * @param schema a hash of the member's schema, if its programs can be compared
   * @param serial tells this run from every other of the judge
   */
  record Expected(
      Expectation expectation,
      long steps,
      long nanos,
      Set<String> volatileNames,
      @Nullable RowHash schema,
      long serial)
      implements Gold {}

  /**
   * The gold failed.
   *
   * @param when the {@link System#nanoTime} of the failure
   */
  record Failed(QueryException failure, long when) implements Gold {}
}
