package dev.samerows.rows;

import dev.samerows.QueryException;

/**
 * Makes something of a query's result. It runs on one of the judge's threads and must not keep the
 * query. One that serves several calls at once must be thread-safe.
 *
 * @param <T> what it makes
 */
@FunctionalInterface
public interface QueryReader<T> {
  /** Reads the query. It may be called again if a neighbour's use of memory disturbed the run. */
  T read(Query query) throws QueryException;
}
