package dev.samerows.compare;

import dev.samerows.QueryException;
import dev.samerows.Verdict;
import dev.samerows.rows.Query;

/**
 * What a candidate must return on one member. An implementation is thread-safe: the judge caches
 * it, and shares it among its threads. It must not keep a query or a cursor.
 */
public interface Expectation {
  /** Returns whether the gold's result has at least one value that is not NULL. */
  boolean isInformative();

  /**
   * Runs a candidate as far as needed and returns {@code match}, {@code mismatch} or {@code
   * undecided}. The judge adds the member. Never accept a candidate without reading it to its end.
   *
   * @throws QueryException if the candidate fails, which becomes its verdict
   */
  Verdict check(Query candidate) throws QueryException;

  /** Returns about how much heap this holds, which bounds the judge's cache. */
  long retainedBytes();
}
