package dev.samerows.internal.engine.duckdb;

import dev.samerows.internal.hash.CellSink;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** A vector read through direct buffers. Only a string of over twelve bytes is copied. */
final class DriverVector extends Vector {
  private static final ByteBuffer NO_DATA = ByteBuffer.allocateDirect(0);

  private final ByteBuffer vector;
  private final byte[] inline = new byte[INLINE_STRING];
  private ByteBuffer data = NO_DATA;
  private @Nullable ByteBuffer validity;

  DriverVector(ByteBuffer vector) {
    this.vector = vector;
  }

  static Vector ofChunk(ByteBuffer chunk, int column) {
    return new DriverVector(Bindings.pointer(Bindings.CHUNK_VECTOR, chunk, column));
  }

  @Override
  void map(long rows, int rowBytes) {
    if (rows > 0 && rowBytes > 0) {
      data =
          Bindings.pointer(Bindings.DATA, vector, rows * rowBytes).order(ByteOrder.LITTLE_ENDIAN);
    }
    // The binding sizes the mask in whole words.
    long maskRows = (rows + Long.SIZE - 1) / Long.SIZE * Long.SIZE;
    validity =
        rows == 0 ? null : (ByteBuffer) Bindings.callOrNull(Bindings.VALIDITY, vector, maskRows);
  }

  @Override
  boolean isNull(int row) {
    return validity != null && (validity.get(row >>> 3) >> (row & 7) & 1) == 0;
  }

  @Override
  byte byteAt(int offset) {
    return data.get(offset);
  }

  @Override
  int intAt(int offset) {
    return data.getInt(offset);
  }

  @Override
  long longAt(int offset) {
    return data.getLong(offset);
  }

  @Override
  void putString(boolean text, int row, CellSink sink) {
    int length = intAt(row * STRING_BYTES);
    if (length <= INLINE_STRING) {
      data.get(row * STRING_BYTES + Integer.BYTES, inline);
      sink.putBytes(text, inline, 0, length);
    } else {
      sink.putBytes(text, copyString(row), 0, length);
    }
  }

  @Override
  byte[] copyString(int row) {
    return Bindings.string(data, row);
  }

  @Override
  long listSize() {
    return Bindings.number(Bindings.LIST_SIZE, vector);
  }

  @Override
  Vector listChild() {
    return new DriverVector(Bindings.pointer(Bindings.LIST_CHILD, vector));
  }

  @Override
  Vector arrayChild() {
    return new DriverVector(Bindings.pointer(Bindings.ARRAY_CHILD, vector));
  }

  @Override
  Vector structChild(int field) {
    return new DriverVector(Bindings.pointer(Bindings.STRUCT_CHILD, vector, field));
  }
}
