package dev.samerows.internal.engine.sqlite;

/** A result code and message of SQLite's. */
final class SqliteException extends Exception {
  static final int NO_MEMORY = 7;
  static final int READ_ONLY = 8;
  static final int IO_ERROR = 10;
  static final int CORRUPT = 11;
  static final int FULL = 13;
  static final int CANNOT_OPEN = 14;
  static final int TOO_BIG = 18;
  static final int NOT_A_DATABASE = 26;

  private static final long serialVersionUID = 1L;

  private final int code;
  private final String text;

  SqliteException(int code, String text) {
    super(text, null, false, false);
    this.code = code & 0xff;
    this.text = text;
  }

  /** Returns the primary result code. */
  int code() {
    return code;
  }

  String text() {
    return text;
  }
}
