package dev.samerows.internal.engine;

/** One engine on one path, under one judge's limits. Thread-safe. */
public interface Backend {
  /** Returns the engine's version, such as {@code 3.40.1}. */
  String version();

  /** Returns whether results are read through foreign calls. */
  boolean isNative();

  /**
   * Opens a database for reading only.
   *
   * @throws dev.samerows.DatabaseException if it cannot be read
   */
  Session open(Snapshot database);
}
