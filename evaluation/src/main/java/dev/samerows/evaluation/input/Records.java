package dev.samerows.evaluation.input;

import org.jspecify.annotations.Nullable;

/** The records of one input, whatever its format. */
interface Records extends AutoCloseable {
  /** Returns the next record, or null at the end. */
  @Nullable InputRecord next();

  /** Frees what the records hold besides their text, which its opener closes. */
  @Override
  default void close() {}
}
