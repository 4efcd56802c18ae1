package dev.samerows.comparators.internal.spider;

import dev.samerows.Outcome;
import dev.samerows.Verdict;
import dev.samerows.rows.RowHashes;
import org.jspecify.annotations.Nullable;

/** The refusals that need only the numbers of rows and columns. */
final class Shapes {
  private Shapes() {}

  /** Refuses a candidate that has just given its row of this index, if that is proof enough. */
  static @Nullable Verdict atRow(RowHashes gold, int row, int width) {
    if (row == gold.size()) {
      return mismatch("more rows than the gold's " + gold.size());
    }
    return width == gold.width()
        ? null
        : mismatch(width + " columns for the gold's " + gold.width());
  }

  static Verdict tooFewRows(RowHashes gold, int rows) {
    return mismatch(rows + " rows for the gold's " + gold.size());
  }

  static Verdict mismatch(String message) {
    return Verdict.of(Outcome.MISMATCH, message);
  }
}
