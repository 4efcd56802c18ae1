package dev.samerows.internal.workers;

import java.nio.file.Path;

/** Measures a resource that the whole process shares. */
interface Gauge {
  /** What {@link #takenByThread} gives where the system does not tell. */
  long UNKNOWN = -1;

  /** A reading to measure from. */
  @FunctionalInterface
  interface Baseline {
    /** Returns how many more bytes the process holds now. */
    long growth();
  }

  /** Reads the process as it is now. */
  Baseline baseline();

  /** Returns a running total that grows by at least what the thread takes, or {@link #UNKNOWN}. */
  long takenByThread(Path procFolder);
}
