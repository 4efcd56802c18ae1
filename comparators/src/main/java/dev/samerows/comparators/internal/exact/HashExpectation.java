package dev.samerows.comparators.internal.exact;

import dev.samerows.Outcome;
import dev.samerows.QueryException;
import dev.samerows.Verdict;
import dev.samerows.compare.Expectation;
import dev.samerows.rows.Query;
import dev.samerows.rows.RowCursor;
import dev.samerows.rows.RowHashes;

/** What the exact comparators share: the rules for empty results and for width. */
abstract class HashExpectation implements Expectation {
  static final Verdict FOREIGN_ROW = mismatch("the candidate has a row that the gold lacks");
  static final Verdict MISSING_ROW = mismatch("the gold has a row that the candidate lacks");

  private static final Verdict NO_ROWS = mismatch("the candidate has no rows");
  private static final Verdict OTHER_WIDTH = mismatch("the number of columns differs");

  final RowHashes gold;

  HashExpectation(RowHashes gold) {
    this.gold = gold;
  }

  @Override
  public final boolean isInformative() {
    return gold.isInformative();
  }

  @Override
  public final Verdict check(Query candidate) throws QueryException {
    try (RowCursor rows = candidate.open()) {
      // Two empty results are equal at any width, so a wrong width proves nothing until a row
      // comes.
      if (gold.size() == 0) {
        return rows.next() ? FOREIGN_ROW : Verdict.match();
      }
      if (rows.width() != gold.width()) {
        return OTHER_WIDTH;
      }
      return rows.next() ? checkRows(rows) : NO_ROWS;
    }
  }

  /** Compares a candidate of the right width, which stands on its first row. */
  abstract Verdict checkRows(RowCursor rows) throws QueryException;

  static Verdict mismatch(String message) {
    return Verdict.of(Outcome.MISMATCH, message);
  }
}
