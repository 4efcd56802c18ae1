package dev.samerows.evaluation.internal.labelled;

import dev.samerows.evaluation.InputException;
import dev.samerows.evaluation.input.LabelledPair;
import java.util.List;

/** Sorts pairs by the values of some columns. */
public final class Categories {
  private Categories() {}

  /** Returns a pair's value in each column, with {@code (none)} where it has none. */
  public static List<String> of(LabelledPair pair, List<String> columns) {
    return columns.stream().map(column -> pair.category(column).orElse("(none)")).toList();
  }

  /** Refuses a column that no pair has, since its name is then a slip. */
  public static void require(List<LabelledPair> pairs, String column) {
    if (!pairs.isEmpty()
        && pairs.stream()
            .noneMatch(pair -> pair.hasColumn(column) || pair.category(column).isPresent())) {
      LabelledPair first = pairs.get(0);
      throw new InputException(
          first.source(), "no column \"" + column + "\"; the columns are " + first.columns());
    }
  }
}
