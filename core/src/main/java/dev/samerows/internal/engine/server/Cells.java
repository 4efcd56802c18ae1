package dev.samerows.internal.engine.server;

import dev.samerows.internal.hash.JavaObjects;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Reads a server's cells as objects that stay valid after the cursor has moved on. */
final class Cells {
  private static final int SMALL_CELL = 8;

  private Cells() {}

  static @Nullable Object standard(ResultSet rows, int column) throws SQLException {
    Object value = JavaObjects.column(rows, column);
    if (value instanceof Blob) {
      return rows.getBytes(column);
    }
    if (value instanceof Clob) {
      return rows.getString(column);
    }
    return value instanceof Array array ? array.getArray() : value;
  }

  /** Python's drivers parse a four-byte real from its digits, so its 0.1 equals a double's 0.1. */
  static @Nullable Object printedReal(ResultSet rows, int column) throws SQLException {
    String digits = rows.getString(column);
    return digits == null ? null : Double.valueOf(digits);
  }

  /** Returns about how many bytes a cell takes. */
  static long size(@Nullable Object cell) {
    if (cell instanceof Object[] elements) {
      long size = 0;
      for (Object element : elements) {
        size += size(element);
      }
      return size;
    }
    if (cell instanceof String text) {
      return text.length();
    }
    return cell instanceof byte[] bytes ? bytes.length : SMALL_CELL;
  }
}
