package dev.samerows.testing;

import dev.samerows.Outcome;
import dev.samerows.QueryException;
import dev.samerows.Verdict;
import dev.samerows.compare.Expectation;
import dev.samerows.compare.ResultComparator;
import dev.samerows.rows.Query;
import dev.samerows.rows.RowCursor;
import dev.samerows.rows.RowHashes;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A comparator as a user would write one: equal lists of rows. It notes what it was asked. */
public class SameList implements ResultComparator {
  public final List<String> golds = new CopyOnWriteArrayList<>();
  public final List<String> candidates = new CopyOnWriteArrayList<>();

  @Override
  public boolean readsOnlyRows() {
    return true;
  }

  @Override
  public Expectation expect(Query gold) throws QueryException {
    golds.add(gold.sql());
    RowHashes expected = gold.hashes();
    return new Expectation() {
      @Override
      public boolean isInformative() {
        return expected.isInformative();
      }

      @Override
      public Verdict check(Query candidate) throws QueryException {
        candidates.add(candidate.sql());
        int row = 0;
        try (RowCursor rows = candidate.open()) {
          for (; rows.next(); row++) {
            if (row == expected.size() || rows.hashLow() != expected.low(row)) {
              return Verdict.of(Outcome.MISMATCH, "row " + row);
            }
          }
        }
        return row == expected.size() ? Verdict.match() : Verdict.of(Outcome.MISMATCH, "short");
      }

      @Override
      public long retainedBytes() {
        return expected.retainedBytes();
      }
    };
  }
}
