package dev.samerows.evaluation.internal.outline;

import java.util.List;

/**
 * One SELECT, without ORDER BY and LIMIT. A clause that is absent is an empty span.
 *
 * @param from the clause with its keyword
 * @param where the clause with its keyword
 * @param having the condition alone
 */
public record Select(
    Span whole, List<Item> items, Span from, Span where, List<Span> groupBy, Span having) {
  /** Returns the FROM and WHERE clauses together. */
  public Span source() {
    return new Span(from.from(), where.to());
  }

  /** Returns whether the select list has {@code *} or {@code table.*}. */
  public boolean hasStar() {
    return items.stream().anyMatch(Item::star);
  }

  /**
   * One entry of the select list.
   *
   * @param alias the alias's token, or -1
   */
  public record Item(Span expression, int alias, boolean star) {}
}
