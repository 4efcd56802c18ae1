package dev.samerows.comparators.explain;

import java.util.Locale;

/** The likely reason for a mismatch. Later releases may add more. */
public enum Cause {
  /** One of the two results has no rows. */
  EMPTY_RESULT,
  /** The candidate has more columns. */
  EXTRA_COLUMN,
  /** The candidate has fewer columns. */
  MISSING_COLUMN,
  /** The columns come in another order. */
  COLUMN_ORDER,
  /** The rows come in another order. */
  ROW_ORDER,
  /** The same rows occur, but not equally often. */
  DUPLICATES,
  /** The gold's LIMIT cuts through a tie, and the candidate takes other tied rows, or all. */
  TIE,
  /** Numbers differ in their last digits, or one side rounds or divides as integers. */
  ROUNDING,
  /** One side has as text what the other has as a number or a blob. */
  TYPE,
  /** One side has NULL where the other has a value, or no row. */
  NULL,
  /** The candidate has only some of the gold's rows. */
  MISSING_ROWS,
  /** The candidate has all the gold's rows, and more. */
  EXTRA_ROWS,
  /** None of the above. */
  OTHER_ROWS;

  private final String label = name().toLowerCase(Locale.ROOT);

  /** Returns the name used in files and reports, such as {@code column_order}. */
  public String label() {
    return label;
  }
}
