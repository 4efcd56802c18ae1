package dev.samerows.comparators.internal.exact;

import dev.samerows.QueryException;
import dev.samerows.Verdict;
import dev.samerows.compare.Expectation;
import dev.samerows.compare.ResultComparator;
import dev.samerows.rows.Query;
import dev.samerows.rows.RowCursor;
import dev.samerows.rows.RowHashes;

/** Equal as lists of rows. */
public final class OrderedComparator implements ResultComparator {
  /** Returns what a candidate must return to equal these rows as a list. */
  public static Expectation expecting(RowHashes gold) {
    return new Expected(gold);
  }

  @Override
  public String name() {
    return "ordered";
  }

  @Override
  public boolean readsOnlyRows() {
    return true;
  }

  @Override
  public Expectation expect(Query gold) throws QueryException {
    return expecting(gold.hashes());
  }

  private static final class Expected extends HashExpectation {
    Expected(RowHashes gold) {
      super(gold);
    }

    @Override
    Verdict checkRows(RowCursor rows) throws QueryException {
      int row = 0;
      do {
        if (row == gold.size()) {
          return mismatch("the candidate has more rows than the gold");
        }
        if (rows.hashHigh() != gold.high(row) || rows.hashLow() != gold.low(row)) {
          return mismatch("row " + (row + 1) + " differs");
        }
        row++;
      } while (rows.next());
      return row == gold.size()
          ? Verdict.match()
          : mismatch("the candidate has fewer rows than the gold");
    }

    @Override
    public long retainedBytes() {
      return gold.retainedBytes();
    }
  }
}
