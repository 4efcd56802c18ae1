package dev.samerows.comparators.internal.spider;

import dev.samerows.Outcome;
import dev.samerows.QueryException;
import dev.samerows.Verdict;
import dev.samerows.compare.Expectation;
import dev.samerows.rows.Query;
import dev.samerows.rows.RowCursor;
import dev.samerows.rows.RowHashes;

/** A gold whose values pass the limit on result size: it settles what row hashes alone prove. */
final class OversizedExpectation implements Expectation {
  private final RowHashes gold;
  private final boolean ordered;

  OversizedExpectation(RowHashes gold, boolean ordered) {
    this.gold = gold;
    this.ordered = ordered;
  }

  @Override
  public boolean isInformative() {
    return gold.isInformative();
  }

  @Override
  public Verdict check(Query candidate) throws QueryException {
    // The hashes are keyed, so their sums are equal only for equal multisets of rows.
    long high = 0;
    long low = 0;
    boolean inOrder = true;
    int row = 0;
    try (RowCursor rows = candidate.open()) {
      for (; rows.next(); row++) {
        Verdict refusal = Shapes.atRow(gold, row, rows.width());
        if (refusal != null) {
          return refusal;
        }
        high += rows.hashHigh() - gold.high(row);
        low += rows.hashLow() - gold.low(row);
        inOrder &= high == 0 && low == 0;
      }
    }
    if (row < gold.size()) {
      return Shapes.tooFewRows(gold, row);
    }
    // In wider rows, equal hashes can still fail the check of sorted cells.
    if (gold.width() == 1 && (ordered ? inOrder : high == 0 && low == 0)) {
      return Verdict.match();
    }
    return Verdict.of(
        Outcome.UNDECIDED,
        "the comparison needs the gold's values, which pass the result size limit");
  }

  @Override
  public long retainedBytes() {
    return gold.retainedBytes();
  }
}
