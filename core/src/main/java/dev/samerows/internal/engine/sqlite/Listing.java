package dev.samerows.internal.engine.sqlite;

import dev.samerows.internal.foreign.NativeMemory;
import dev.samerows.internal.hash.CellSink;
import java.math.BigDecimal;

/** The rows of {@code EXPLAIN} without their addresses and comments, which do not affect a run. */
final class Listing implements SqliteConnection.Compiled {
  private static final int OPCODE = 1;
  private static final int COMMENT = 7;

  private final SqliteConnection.Compiled explain;
  private final OpcodeCheck opcode = new OpcodeCheck();

  Listing(SqliteConnection.Compiled explain) {
    this.explain = explain;
  }

  @Override
  public int width() {
    return COMMENT - OPCODE;
  }

  @Override
  public String columnName(int column) throws SqliteException {
    return explain.columnName(OPCODE + column);
  }

  @Override
  public boolean step() throws SqliteException {
    return explain.step();
  }

  @Override
  public void read(CellSink sink, int from, int to) throws SqliteException {
    opcode.sink = sink;
    explain.read(opcode, OPCODE, OPCODE + 1);
    if (opcode.usesVirtualTable) {
      throw new SqliteException(1, "a listing names a virtual table only by its address");
    }
    explain.read(sink, OPCODE + 1, COMMENT);
  }

  @Override
  public void close() {
    explain.close();
  }

  /** Passes an opcode on. Those of virtual tables start with V, as few others do. */
  private static final class OpcodeCheck implements CellSink {
    @SuppressWarnings("NullAway.Init") // Set before each use.
    CellSink sink;

    boolean usesVirtualTable;

    @Override
    public void putBytes(boolean text, byte[] bytes, int offset, int length) {
      usesVirtualTable |= length > 0 && bytes[offset] == 'V';
      sink.putBytes(text, bytes, offset, length);
    }

    @Override
    public void putNativeBytes(boolean text, long address, int length) {
      usesVirtualTable |= length > 0 && NativeMemory.getByte(address) == 'V';
      sink.putNativeBytes(text, address, length);
    }

    @Override
    public void putNull() {
      throw notText();
    }

    @Override
    public void putLong(long value) {
      throw notText();
    }

    @Override
    public void putDouble(double value) {
      throw notText();
    }

    @Override
    public void putDecimal(long unscaled, int scale) {
      throw notText();
    }

    @Override
    public void putDecimal(BigDecimal value) {
      throw notText();
    }

    @Override
    public void endList(int count) {
      throw notText();
    }

    private static IllegalStateException notText() {
      return new IllegalStateException("an opcode is not text");
    }
  }
}
