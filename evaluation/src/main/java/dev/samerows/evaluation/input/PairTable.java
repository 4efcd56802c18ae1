package dev.samerows.evaluation.input;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads pairs from a table that another program holds, by the rules for files. Thread-safe. */
public final class PairTable {
  private PairTable() {}

  /** Returns whether a column of this name can be part of a pair. Others need not be loaded. */
  public static boolean usesColumn(String name) {
    return PairField.isKnown(name);
  }

  /** Returns the column that holds the id, if one does. */
  public static Optional<String> idColumn(List<String> names) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    names.forEach(name -> fields.put(name, null));
    return Optional.ofNullable(PairField.ID.findIn(new InputRecord("", 0, fields)));
  }

  /**
   * Returns a reader of rows, whose values have the types of an {@link InputRecord}'s. Messages
   * call the table {@code source}, and give the row in place of the line.
   */
  public static PairReader reader(Iterator<Map<String, @Nullable Object>> rows, String source) {
    return PairReader.of(rows, source);
  }
}
