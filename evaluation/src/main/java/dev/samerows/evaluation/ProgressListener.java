package dev.samerows.evaluation;

/**
 * Hears how far a long call is. Only the thread that made the call tells it, so it need not be
 * thread-safe.
 */
@FunctionalInterface
public interface ProgressListener {
  /** Says that so many of a total are done. */
  void update(int done, int total);
}
