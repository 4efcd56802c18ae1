package dev.samerows.internal.engine.sqlite;

import dev.samerows.internal.foreign.Foreign;
import dev.samerows.internal.foreign.NativeMemory;
import dev.samerows.internal.hash.CellSink;

/** A statement whose values are read where they lie in SQLite's memory. */
final class NativeStatement implements SqliteConnection.Compiled {
  private final NativeConnection connection;
  private final long statement;
  private final int width;

  NativeStatement(NativeConnection connection, long statement) {
    this.connection = connection;
    this.statement = statement;
    try {
      this.width = (int) SqliteLibrary.COLUMN_COUNT.invokeExact(statement);
    } catch (Throwable e) {
      throw Foreign.unchecked(e);
    }
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public String columnName(int column) {
    try {
      return NativeMemory.string((long) SqliteLibrary.COLUMN_NAME.invokeExact(statement, column));
    } catch (Throwable e) {
      throw Foreign.unchecked(e);
    }
  }

  @Override
  public boolean step() throws SqliteException {
    int code;
    try {
      code = (int) SqliteLibrary.STEP.invokeExact(statement);
    } catch (Throwable e) {
      throw Foreign.unchecked(e);
    }
    if (code != SqliteConnection.ROW && code != SqliteConnection.DONE) {
      throw connection.failure(code);
    }
    return code == SqliteConnection.ROW;
  }

  @Override
  public void read(CellSink sink, int from, int to) throws SqliteException {
    try {
      for (int column = from; column < to; column++) {
        // Such a value is "unprotected", which is safe because no other thread has the connection.
        long value = (long) SqliteLibrary.COLUMN_VALUE.invokeExact(statement, column);
        int type = (int) SqliteLibrary.VALUE_TYPE.invokeExact(value);
        if (type == SqliteConnection.INTEGER) {
          sink.putLong((long) SqliteLibrary.VALUE_LONG.invokeExact(value));
        } else if (type == SqliteConnection.REAL) {
          sink.putDouble((double) SqliteLibrary.VALUE_DOUBLE.invokeExact(value));
        } else if (type == SqliteConnection.TEXT || type == SqliteConnection.BLOB) {
          boolean text = type == SqliteConnection.TEXT;
          long address =
              text
                  ? (long) SqliteLibrary.VALUE_TEXT.invokeExact(value)
                  : (long) SqliteLibrary.VALUE_BLOB.invokeExact(value);
          int length = (int) SqliteLibrary.VALUE_BYTES.invokeExact(value);
          if (address == 0 && (text || length > 0)) {
            throw new SqliteException(SqliteException.NO_MEMORY, "out of memory");
          }
          sink.putNativeBytes(text, address, length);
        } else {
          sink.putNull();
        }
      }
    } catch (SqliteException e) {
      throw e;
    } catch (Throwable e) {
      throw Foreign.unchecked(e);
    }
  }

  @Override
  public void close() {
    try {
      int unusedRepeatOfLastError = (int) SqliteLibrary.FINALIZE.invokeExact(statement);
    } catch (Throwable e) {
      throw Foreign.unchecked(e);
    }
  }
}
