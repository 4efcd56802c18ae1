package dev.samerows;

import org.jspecify.annotations.Nullable;

/**
 * A database cannot be used: it is missing, unreadable or no database, or its engine is absent.
 * This is never the fault of a query. The message names the file and the cause. Thread-safe.
 */
public final class DatabaseException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception with no underlying cause. */
  public DatabaseException(String message) {
    super(message);
  }

  /** Creates an exception with the failure behind it. */
  public DatabaseException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
