package dev.samerows.evaluation.spider2;

import java.util.Locale;

/** Whose rules score a submission. Later releases may add editions. Immutable and thread-safe. */
public enum Spider2Edition {
  /** Spider 2.0-Lite. */
  LITE,
  /** Spider 2.0-Snow. */
  SNOW,
  /**
   * Snow with the corrections of Spider2-E: a short {@code condition_cols} is padded, an empty
   * result matches an empty gold, retired instances do not count, and hard-coded SQL is refused.
   */
  E;

  /** Returns the name used on the command line and in reports, such as {@code lite}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
