package dev.samerows.compare;

import dev.samerows.QueryException;
import dev.samerows.Verdict;
import dev.samerows.rows.Query;

/** What a candidate must return on one member. It is cached, and shared by many threads at once. */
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
