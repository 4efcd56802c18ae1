package dev.samerows.comparators.internal.matching;

/**
 * The parts of a meaning of "the same rows".
 *
 * @param countsDuplicates whether results are bags, and not sets
 * @param tolerance how far a real may be from a number, relative to the larger; 0 for not at all
 * @param anyColumnOrder whether one permutation may be applied to all of the candidate's rows
 * @param tiesAtLimit whether any valid choice among the rows tied at the gold's LIMIT will do
 */
public record Rules(
    boolean countsDuplicates,
    RowOrder rowOrder,
    double tolerance,
    boolean anyColumnOrder,
    boolean tiesAtLimit) {
  /** Where the order of rows counts. */
  public enum RowOrder {
    NOWHERE,
    /** Between rows that the gold's outermost ORDER BY tells apart. */
    WHERE_SORTED,
    EVERYWHERE
  }

  private static final double DEFAULT_TOLERANCE = 1e-9;

  public static final Rules SET = new Rules(false, RowOrder.NOWHERE, 0, false, false);
  public static final Rules BAG = SET.withDuplicates(true);
  public static final Rules ORDERED = BAG.withRowOrder(RowOrder.EVERYWHERE);
  public static final Rules SUITE = SET.withTolerance(DEFAULT_TOLERANCE).withTiesAtLimit(true);
  public static final Rules FAIR =
      new Rules(true, RowOrder.WHERE_SORTED, DEFAULT_TOLERANCE, true, true);

  public Rules withDuplicates(boolean counted) {
    return new Rules(counted, rowOrder, tolerance, anyColumnOrder, tiesAtLimit);
  }

  public Rules withRowOrder(RowOrder order) {
    return new Rules(countsDuplicates, order, tolerance, anyColumnOrder, tiesAtLimit);
  }

  public Rules withTolerance(double relative) {
    return new Rules(countsDuplicates, rowOrder, relative, anyColumnOrder, tiesAtLimit);
  }

  public Rules withAnyColumnOrder(boolean allowed) {
    return new Rules(countsDuplicates, rowOrder, tolerance, allowed, tiesAtLimit);
  }

  public Rules withTiesAtLimit(boolean allowed) {
    return new Rules(countsDuplicates, rowOrder, tolerance, anyColumnOrder, allowed);
  }
}
