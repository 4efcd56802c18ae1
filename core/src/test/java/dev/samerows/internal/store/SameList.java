package dev.samerows.internal.store;

import static dev.samerows.Outcome.MISMATCH;

import dev.samerows.QueryException;
import dev.samerows.Verdict;
import dev.samerows.compare.Expectation;
import dev.samerows.rows.Query;
import dev.samerows.rows.RowHashes;
import java.util.stream.IntStream;

/** Expects the gold's row hashes in their order, which the persistent cache can serve. */
record SameList(RowHashes gold) implements Expectation {
  @Override
  public boolean isInformative() {
    return gold.isInformative();
  }

  @Override
  public Verdict check(Query candidate) throws QueryException {
    RowHashes rows = candidate.hashes();
    boolean same =
        rows.size() == gold.size()
            && IntStream.range(0, rows.size()).allMatch(row -> rows.low(row) == gold.low(row));
    return same ? Verdict.match() : Verdict.of(MISMATCH, "other rows");
  }

  @Override
  public long retainedBytes() {
    return gold.retainedBytes();
  }
}
