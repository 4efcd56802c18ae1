package dev.samerows.comparators.internal.exact;

import dev.samerows.QueryException;
import dev.samerows.Verdict;
import dev.samerows.compare.Expectation;
import dev.samerows.compare.ResultComparator;
import dev.samerows.rows.Query;
import dev.samerows.rows.RowCursor;
import dev.samerows.rows.RowHash;
import dev.samerows.rows.RowHashes;

/** Equal as multisets of rows. */
public final class BagComparator implements ResultComparator {
  /** Returns what a candidate must return to equal these rows as a multiset. */
  public static Expectation expecting(RowHashes gold) {
    return new Expected(gold);
  }

  @Override
  public String name() {
    return "bag";
  }

  @Override
  public boolean readsOnlyRows() {
    return true;
  }

  @Override
  public Expectation expect(Query gold) throws QueryException {
    return expecting(gold.hashes());
  }

  @Override
  public RowHash digest(Query query) throws QueryException {
    RowSum sum = new RowSum();
    try (RowCursor rows = query.open()) {
      while (rows.next()) {
        sum.add(rows.hashHigh(), rows.hashLow());
      }
    }
    return sum.digest(query.newHasher());
  }

  private static final class Expected extends HashExpectation {
    private static final Verdict TOO_OFTEN =
        mismatch("the candidate has a row more often than the gold");
    private static final Verdict TOO_FEW = mismatch("the candidate has fewer rows than the gold");

    private final RowIndex index;
    // How often each row occurs, at the place where it first does.
    private final int[] counts;

    Expected(RowHashes gold) {
      super(gold);
      index = new RowIndex(gold);
      counts = new int[gold.size()];
      for (int row = 0; row < gold.size(); row++) {
        counts[index.distinct() == gold.size() ? row : index.find(gold.high(row), gold.low(row))]++;
      }
    }

    @Override
    Verdict checkRows(RowCursor rows) throws QueryException {
      int[] wanted = counts.clone();
      int matched = 0;
      do {
        int row = index.find(rows.hashHigh(), rows.hashLow());
        if (row == RowIndex.ABSENT) {
          return FOREIGN_ROW;
        }
        if (--wanted[row] < 0) {
          return TOO_OFTEN;
        }
        matched++;
      } while (rows.next());
      return matched == gold.size() ? Verdict.match() : TOO_FEW;
    }

    @Override
    public long retainedBytes() {
      return index.retainedBytes() + (long) Integer.BYTES * counts.length;
    }
  }
}
