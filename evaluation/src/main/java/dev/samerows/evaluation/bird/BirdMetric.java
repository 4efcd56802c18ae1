package dev.samerows.evaluation.bird;

/**
 * What a {@link BirdEvaluator} measures. Later releases may add metrics. Immutable and thread-safe.
 */
public enum BirdMetric {
  /** 1 when the two results are equal as sets of rows. */
  EX("ex"),
  /** Mini-Dev's partial credit for the cells of rows that pair by position. */
  SOFT_F1("f1"),
  /** For a right answer, the square root of the gold's time over its own, to the first row. */
  VES("ves"),
  /** Mini-Dev's form of {@link #VES}: it times the whole result and rewards in five bands. */
  R_VES("rves"),
  /** Like {@link #VES} with engine steps for time, so the same on every run. It is not official. */
  STEPS("steps");

  private final String label;

  BirdMetric(String label) {
    this.label = label;
  }

  /** Returns the name used by the command and in reports, such as {@code rves}. */
  public String label() {
    return label;
  }

  /** Returns whether the score rests on a clock, and so differs from run to run. */
  public boolean isTimed() {
    return this == VES || this == R_VES;
  }
}
