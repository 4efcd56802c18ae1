package dev.samerows.internal.engine.sqlite;

import dev.samerows.internal.foreign.Foreign;
import dev.samerows.internal.foreign.NativeMemory;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.charset.StandardCharsets;
import java.util.function.BooleanSupplier;

/** A connection of the system's SQLite, through foreign calls. */
final class NativeConnection implements SqliteConnection {
  private static final int ALLOW_DOUBLE_QUOTED_STRINGS = 1013;
  private static final long NULL = 0;

  /** The one C callback, made only if some query counts its steps. */
  private static final class Progress {
    static final ThreadLocal<BooleanSupplier> STOP = new ThreadLocal<>();
    static final long CALLBACK = callback();

    private static long callback() {
      try {
        MethodType type = MethodType.methodType(int.class, long.class);
        return Foreign.callback(MethodHandles.lookup().findStatic(Progress.class, "report", type));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(e.toString(), e);
      }
    }

    @SuppressWarnings("unused") // Called from C.
    private static int report(long unusedContext) {
      BooleanSupplier stop = STOP.get();
      return stop != null && stop.getAsBoolean() ? 1 : 0;
    }
  }

  private final long database;

  private NativeConnection(long database) {
    this.database = database;
  }

  static SqliteConnection open(String uri, int flags) throws SqliteException {
    long call = argument(uri);
    int code;
    NativeConnection connection;
    try {
      code = (int) SqliteLibrary.OPEN.invokeExact(call + Long.BYTES, call, flags, NULL);
      connection = new NativeConnection(NativeMemory.getLong(call));
      if (code == 0) {
        // Benchmarks' golds rely on this, and some builds turn it off.
        code =
            (int)
                SqliteLibrary.CONFIGURE.invokeExact(
                    connection.database, ALLOW_DOUBLE_QUOTED_STRINGS, 1, NULL);
      }
    } catch (Throwable e) {
      throw Foreign.unchecked(e);
    } finally {
      free(call);
    }
    if (code != 0) {
      try (connection) {
        throw connection.failure(code);
      }
    }
    return connection;
  }

  @Override
  public Compiled compile(String sql) throws SqliteException {
    long call = argument(sql);
    int code;
    long statement;
    try {
      code = (int) SqliteLibrary.PREPARE.invokeExact(database, call + Long.BYTES, -1, call, NULL);
      statement = NativeMemory.getLong(call);
    } catch (Throwable e) {
      throw Foreign.unchecked(e);
    } finally {
      free(call);
    }
    if (code != 0) {
      throw failure(code);
    }
    return new NativeStatement(this, statement);
  }

  @Override
  public void limit(int which, int value) {
    try {
      int unusedOldValue = (int) SqliteLibrary.LIMIT.invokeExact(database, which, value);
    } catch (Throwable e) {
      throw Foreign.unchecked(e);
    }
  }

  @Override
  public void watchProgress(int steps, BooleanSupplier stop) {
    Progress.STOP.set(stop);
    setProgressHandler(steps, Progress.CALLBACK);
  }

  @Override
  public void unwatchProgress() {
    setProgressHandler(0, NULL);
    Progress.STOP.remove();
  }

  @Override
  public void abort() {
    limit(LIMIT_LENGTH, 1);
    try {
      SqliteLibrary.INTERRUPT.invokeExact(database);
    } catch (Throwable e) {
      throw Foreign.unchecked(e);
    }
  }

  @Override
  public void close() {
    try {
      int unusedAlwaysOk = (int) SqliteLibrary.CLOSE.invokeExact(database);
    } catch (Throwable e) {
      throw Foreign.unchecked(e);
    }
  }

  SqliteException failure(int code) {
    try {
      long message = (long) SqliteLibrary.ERROR_MESSAGE.invokeExact(database);
      return new SqliteException(code, NativeMemory.string(message));
    } catch (Throwable e) {
      throw Foreign.unchecked(e);
    }
  }

  private void setProgressHandler(int steps, long callback) {
    try {
      SqliteLibrary.PROGRESS_HANDLER.invokeExact(database, steps, callback, NULL);
    } catch (Throwable e) {
      throw Foreign.unchecked(e);
    }
  }

  /** Allocates a word for a call's result, followed by a text as a C string. */
  private static long argument(String text) throws SqliteException {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    long address;
    try {
      address = (long) SqliteLibrary.MALLOC.invokeExact(bytes.length + 2L * Long.BYTES);
    } catch (Throwable e) {
      throw Foreign.unchecked(e);
    }
    if (address == NULL) {
      throw new SqliteException(SqliteException.NO_MEMORY, "out of memory");
    }
    NativeMemory.putString(address + Long.BYTES, bytes);
    return address;
  }

  private static void free(long address) {
    try {
      SqliteLibrary.FREE.invokeExact(address);
    } catch (Throwable e) {
      throw Foreign.unchecked(e);
    }
  }
}
