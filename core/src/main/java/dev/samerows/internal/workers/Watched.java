package dev.samerows.internal.workers;

import dev.samerows.QueryException;

/** A running query, as the watchdog sees it from its own thread. */
public interface Watched {
  /** Returns the {@link System#nanoTime} by which it must end. */
  long deadline();

  /** Tries again to stop it, and does nothing once it has ended. The first reason stands. */
  void stop(Stop reason);

  /** Returns what to report if the query was stopped for this reason and does not return. */
  QueryException failure(Stop reason);
}
