package dev.samerows.evaluation.html;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row of the table of items, and what it opens to.
 *
 * @param queries SQL by its label, in order
 */
record Item(
    String id,
    @Nullable String database,
    @Nullable String difficulty,
    Grade grade,
    List<String> causes,
    Map<String, String> queries,
    List<Part> parts) {

  /** How an item ended. */
  record Grade(
      String outcome, boolean passed, double score, @Nullable String member, String message) {}

  /** A statement about the item, with the results that bear it out side by side. */
  record Part(String title, List<Exhibit> exhibits) {}

  /** Some rows of a result. */
  record Exhibit(
      String caption, @Nullable String sql, List<String> columnNames, List<List<String>> rows) {}

  static String rows(long count) {
    return count + (count == 1 ? " row" : " rows");
  }
}
