package dev.samerows.internal.engine.duckdb;

import dev.samerows.internal.hash.CellSink;

/** One column of one chunk, or a child of one. It is valid until the chunk is destroyed. */
abstract class Vector {
  /** A string is its length, then up to twelve bytes in place, or four bytes and a pointer. */
  static final int STRING_BYTES = 16;

  static final int INLINE_STRING = 12;

  /** Finds the validity mask and, unless {@code rowBytes} is 0, the data of so many rows. */
  abstract void map(long rows, int rowBytes);

  abstract boolean isNull(int row);

  abstract byte byteAt(int offset);

  abstract int intAt(int offset);

  abstract long longAt(int offset);

  abstract void putString(boolean text, int row, CellSink sink);

  abstract byte[] copyString(int row);

  abstract long listSize();

  abstract Vector listChild();

  abstract Vector arrayChild();

  abstract Vector structChild(int field);

  final short shortAt(int offset) {
    return (short) (byteAt(offset + 1) << 8 | (byteAt(offset) & 0xff));
  }
}
