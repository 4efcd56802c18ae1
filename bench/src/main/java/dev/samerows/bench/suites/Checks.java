package dev.samerows.bench.suites;

import dev.samerows.bench.data.Sales;
import dev.samerows.rows.HashKey;
import dev.samerows.rows.RowHasher;
import dev.samerows.rows.RowHashes;

/** What a suite verifies before it measures, so that no figure is of a wrong answer. */
final class Checks {
  static final HashKey KEY = HashKey.random();

  private Checks() {}

  static void require(boolean condition, String claim) {
    if (!condition) {
      throw new IllegalStateException("not true: " + claim);
    }
  }

  /** Returns the sum of the hashes of the first sales, worked out without an engine. */
  static long expectedSum(int rows) {
    RowHasher hasher = RowHasher.create(KEY);
    long sum = 0;
    for (int row = 0; row < rows; row++) {
      hasher.hashRow(Sales.row(row));
      sum += hasher.hashHigh() ^ hasher.hashLow();
    }
    return sum;
  }

  static long sum(RowHashes rows) {
    long sum = 0;
    for (int row = 0; row < rows.size(); row++) {
      sum += rows.high(row) ^ rows.low(row);
    }
    return sum;
  }
}
