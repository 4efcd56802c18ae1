package dev.samerows.rows;

import dev.samerows.QueryException;
import java.util.List;

/**
 * A running query, read one row at a time. A row is hashed where it lies in the engine's memory and
 * becomes Java objects only through {@link #values}. Not thread-safe. Closing it stops the query.
 *
 * <p>Only samerows implements this interface, and later releases may add methods.
 */
public interface RowCursor extends AutoCloseable {
  /** Returns the number of columns. */
  int width();

  /** Returns the columns' names. */
  List<String> columnNames();

  /**
   * Moves to the next row, and returns false after the last.
   *
   * @throws QueryException if the query fails or passes a limit
   */
  boolean next() throws QueryException;

  /** Returns the upper half of the current row's hash. */
  long hashHigh();

  /** Returns the lower half of the current row's hash. */
  long hashLow();

  /**
   * Returns a copy of the current row.
   *
   * @throws QueryException if the rows copied from this cursor pass the limit on result size
   */
  List<Value> values() throws QueryException;

  @Override
  void close();
}
