package dev.samerows.evaluation.bird;

import dev.samerows.Outcome;
import dev.samerows.QueryException;
import dev.samerows.comparators.internal.python.PythonText;
import dev.samerows.rows.RowCursor;
import dev.samerows.rows.Value;
import java.util.List;

/** Fetches rows as BIRD's scripts do. */
final class PythonRows {
  private PythonRows() {}

  /** Returns the current row. As in Python, a text that is not valid UTF-8 fails the query. */
  static List<Value> fetch(RowCursor cursor) throws QueryException {
    List<Value> row = cursor.values();
    for (Value value : row) {
      if (value.kind() == Value.Kind.TEXT && !PythonText.isValid(value.asBytes())) {
        throw new QueryException(Outcome.ERROR, "a text in the result is not valid UTF-8");
      }
    }
    return row;
  }
}
