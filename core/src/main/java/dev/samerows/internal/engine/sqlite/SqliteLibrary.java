package dev.samerows.internal.engine.sqlite;

import dev.samerows.internal.foreign.Foreign;
import dev.samerows.internal.foreign.NativeMemory;
import java.lang.invoke.MethodHandle;
import java.util.List;

/** The system's libsqlite3. Initialising this class fails where there is none that will do. */
final class SqliteLibrary {
  /** The system property that names another library file. */
  static final String PROPERTY = "samerows.sqlite.library";

  // The first with window functions, IIF, the math functions and MATERIALIZED.
  private static final int OLDEST_VERSION = 3_035_000;
  private static final int CONFIG_MEMORY_STATISTICS = 9;

  private static final Class<?> POINTER = long.class;
  private static final Class<?> INT = int.class;
  private static final Foreign.Library C = load();

  static final MethodHandle OPEN =
      C.function("sqlite3_open_v2", INT, POINTER, POINTER, INT, POINTER);
  static final MethodHandle CLOSE = C.function("sqlite3_close_v2", INT, POINTER);
  static final MethodHandle CONFIGURE =
      C.variadicFunction("sqlite3_db_config", 2, INT, POINTER, INT, INT, POINTER);
  static final MethodHandle LIMIT = C.function("sqlite3_limit", INT, POINTER, INT, INT);
  static final MethodHandle INTERRUPT = C.function("sqlite3_interrupt", void.class, POINTER);
  static final MethodHandle PROGRESS_HANDLER =
      C.function("sqlite3_progress_handler", void.class, POINTER, INT, POINTER, POINTER);
  static final MethodHandle ERROR_MESSAGE = C.function("sqlite3_errmsg", POINTER, POINTER);
  static final MethodHandle MALLOC = C.function("sqlite3_malloc64", POINTER, long.class);
  static final MethodHandle FREE = C.function("sqlite3_free", void.class, POINTER);
  static final MethodHandle PREPARE =
      C.function("sqlite3_prepare_v2", INT, POINTER, POINTER, INT, POINTER, POINTER);
  static final MethodHandle STEP = C.function("sqlite3_step", INT, POINTER);
  static final MethodHandle FINALIZE = C.function("sqlite3_finalize", INT, POINTER);
  static final MethodHandle COLUMN_COUNT = C.briefFunction("sqlite3_column_count", INT, POINTER);
  static final MethodHandle COLUMN_NAME =
      C.briefFunction("sqlite3_column_name", POINTER, POINTER, INT);
  static final MethodHandle COLUMN_VALUE =
      C.briefFunction("sqlite3_column_value", POINTER, POINTER, INT);
  static final MethodHandle VALUE_TYPE = C.briefFunction("sqlite3_value_type", INT, POINTER);
  static final MethodHandle VALUE_LONG =
      C.briefFunction("sqlite3_value_int64", long.class, POINTER);
  static final MethodHandle VALUE_DOUBLE =
      C.briefFunction("sqlite3_value_double", double.class, POINTER);
  static final MethodHandle VALUE_TEXT = C.briefFunction("sqlite3_value_text", POINTER, POINTER);
  static final MethodHandle VALUE_BLOB = C.briefFunction("sqlite3_value_blob", POINTER, POINTER);
  static final MethodHandle VALUE_BYTES = C.briefFunction("sqlite3_value_bytes", INT, POINTER);

  private SqliteLibrary() {}

  static String version() {
    try {
      return NativeMemory.string((long) C.function("sqlite3_libversion", POINTER).invokeExact());
    } catch (Throwable e) {
      throw Foreign.unchecked(e);
    }
  }

  private static Foreign.Library load() {
    String chosen = System.getProperty(PROPERTY);
    List<String> names =
        chosen == null
            ? List.of("libsqlite3.so.0", System.mapLibraryName("sqlite3"))
            : List.of(chosen);
    for (String name : names) {
      Foreign.Library library;
      try {
        library = Foreign.load(name);
      } catch (IllegalArgumentException absent) {
        continue;
      }
      prepare(library, name);
      return library;
    }
    throw new UnsatisfiedLinkError(
        "there is no SQLite library named " + String.join(" or ", names));
  }

  private static void prepare(Foreign.Library library, String name) {
    try {
      if ((int) library.function("sqlite3_libversion_number", INT).invokeExact() < OLDEST_VERSION) {
        throw new UnsatisfiedLinkError(name + " is older than SQLite 3.35");
      }
      if ((int) library.function("sqlite3_threadsafe", INT).invokeExact() == 0) {
        throw new UnsatisfiedLinkError(name + " was built for one thread only");
      }
      // Statistics put one process-wide mutex around every allocation. If another user has already
      // started the library, this is refused, and that costs only speed.
      library
          .variadicFunction("sqlite3_config", 1, void.class, INT, INT)
          .invokeExact(CONFIG_MEMORY_STATISTICS, 0);
    } catch (Throwable e) {
      throw Foreign.unchecked(e);
    }
  }
}
