package dev.samerows.internal.engine;

/** A server went away, which is no query's fault and may pass. */
public final class ConnectionLostException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception whose message holds no credentials. */
  public ConnectionLostException(String message) {
    super(message);
  }
}
