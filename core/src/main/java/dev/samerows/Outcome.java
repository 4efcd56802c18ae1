package dev.samerows;

import java.util.Locale;

/**
 * How the judging of one candidate ended. Only {@link #MATCH} accepts it. Later releases may add
 * more.
 */
public enum Outcome {
  /** Every voting member agrees. */
  MATCH,
  /** The candidate ran, and a voting member tells it from the gold. */
  MISMATCH,
  /** The candidate is empty, or only comments. */
  NO_SQL,
  /** The candidate is not exactly one read-only query, or a guard refused it. It was not run. */
  REJECTED,
  /** The engine refused or failed the candidate. */
  ERROR,
  /** The candidate passed the limit on time or on work. */
  TIMEOUT,
  /** The candidate passed a limit on memory, temporary disk, or the size of its SQL or result. */
  TOO_LARGE,
  /** The gold failed, which is not the candidate's fault. */
  GOLD_FAILED,
  /** No member could vote, or the comparison could not be settled within its limits. */
  UNDECIDED;

  private final String label = name().toLowerCase(Locale.ROOT);

  /** Returns the name used in files and reports, such as {@code gold_failed}. */
  public String label() {
    return label;
  }
}
