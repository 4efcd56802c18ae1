package dev.samerows.spark;

import dev.samerows.DatabaseException;
import dev.samerows.evaluation.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;

/** Lets a mistake that a task found reach the caller as itself, and not inside Spark's report. */
final class Failures {
  private Failures() {}

  /** Runs jobs. They throw Spark's checked exception without declaring it. */
  static <T> T unwrapped(Callable<T> jobs) {
    try {
      return jobs.call();
    } catch (Exception e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof InputException || cause instanceof DatabaseException) {
          throw (RuntimeException) cause;
        }
      }
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      if (e instanceof IOException failure) {
        throw new UncheckedIOException(failure);
      }
      throw e instanceof RuntimeException failure ? failure : new IllegalStateException(e);
    }
  }
}
