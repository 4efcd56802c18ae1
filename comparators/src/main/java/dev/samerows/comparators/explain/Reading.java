package dev.samerows.comparators.explain;

import dev.samerows.QueryException;
import dev.samerows.rows.Query;
import dev.samerows.rows.RowCursor;
import dev.samerows.rows.Value;
import java.util.ArrayList;
import java.util.List;

/** As much of a result as could be read. */
record Reading(List<String> names, List<List<Value>> rows, boolean complete) {
  /** Fails only if the query does not start. A candidate may fail after the row that refused it. */
  static Reading of(Query query, long mostRows) throws QueryException {
    try (RowCursor cursor = query.open()) {
      List<String> names = cursor.columnNames();
      List<List<Value>> rows = new ArrayList<>();
      try {
        while (cursor.next()) {
          if (rows.size() == mostRows) {
            return new Reading(names, rows, false);
          }
          rows.add(cursor.values());
        }
        return new Reading(names, rows, true);
      } catch (QueryException late) {
        return new Reading(names, rows, false);
      }
    }
  }

  int width() {
    return names.size();
  }

  boolean isEmpty() {
    return complete && rows.isEmpty();
  }

  Shape shape(int sampleRows) {
    return new Shape(
        names, rows.size(), complete, rows.subList(0, Math.min(sampleRows, rows.size())));
  }
}
