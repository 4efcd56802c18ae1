package dev.samerows.comparators.internal.spider;

import dev.samerows.comparators.internal.python.PrintedForm;
import dev.samerows.rows.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/**
 * The official pre-check, which sorts each row's cells by their printed form. It was meant as a
 * shortcut, but equal numbers that print differently can sort to different places: (1, 10) fails
 * against (1.0, 10).
 */
final class SortedCells {
  private record Cell(String key, Value value) implements Comparable<Cell> {
    @Override
    public int compareTo(Cell other) {
      return PrintedForm.compare(key, other.key);
    }
  }

  private SortedCells() {}

  /** Returns whether a row that equals this one could have its cells sorted differently. */
  static boolean dependsOnKinds(List<Value> row) {
    if (row.size() > 1) {
      for (Value value : row) {
        if (value.isNumber()) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns whether the check passes, for results that some order of columns makes equal. */
  static boolean agree(List<List<Value>> gold, List<List<Value>> candidate, boolean ordered) {
    if (!hasSecondSpelling(gold) && !hasSecondSpelling(candidate)) {
      return true;
    }
    List<List<Value>> left = sorted(gold);
    List<List<Value>> right = sorted(candidate);
    return ordered ? left.equals(right) : new HashSet<>(left).equals(new HashSet<>(right));
  }

  /** Without a whole real or a decimal, equal values print alike and so sort alike. */
  private static boolean hasSecondSpelling(List<List<Value>> rows) {
    for (List<Value> row : rows) {
      for (Value value : row) {
        if (value.kind() == Value.Kind.DECIMAL
            || (value.kind() == Value.Kind.REAL
                && value.asDouble() == Math.rint(value.asDouble()))) {
          return row.size() > 1;
        }
      }
    }
    return false;
  }

  private static List<List<Value>> sorted(List<List<Value>> rows) {
    List<List<Value>> result = new ArrayList<>(rows.size());
    for (List<Value> row : rows) {
      List<Cell> cells = new ArrayList<>(row.size());
      for (Value value : row) {
        cells.add(new Cell(PrintedForm.of(value) + "<class '" + pythonType(value) + "'>", value));
      }
      cells.sort(null);
      List<Value> values = new ArrayList<>(row.size());
      for (Cell cell : cells) {
        values.add(cell.value());
      }
      result.add(values);
    }
    return result;
  }

  private static String pythonType(Value value) {
    return switch (value.kind()) {
      case NULL -> "NoneType";
      case INTEGER -> "int";
      case REAL -> "float";
      case DECIMAL -> "decimal.Decimal";
      case TEXT -> "str";
      case BLOB -> "bytes";
      case LIST -> "list";
    };
  }
}
