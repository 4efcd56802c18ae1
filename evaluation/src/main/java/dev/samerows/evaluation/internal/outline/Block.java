package dev.samerows.evaluation.internal.outline;

import java.util.List;

/**
 * The whole query or one subquery: SELECTs joined by set operators, an order and a limit.
 *
 * @param with a WITH clause that holds every common table in scope, or empty text
 * @param body all that lies between the block's own WITH and its ORDER BY or LIMIT
 * @param limit the clause with its keyword, or an empty span where it would stand
 */
public record Block(
    boolean outermost,
    String with,
    Span body,
    List<Select> selects,
    List<SortTerm> order,
    Span limit) {
  /** Returns whether there is a LIMIT. */
  public boolean isLimited() {
    return limit.size() > 0;
  }

  /**
   * One term of ORDER BY.
   *
   * @param whole the key with its direction
   * @param placesNulls whether it says NULLS FIRST or NULLS LAST
   */
  public record SortTerm(Span whole, Span key, boolean descending, boolean placesNulls) {}
}
