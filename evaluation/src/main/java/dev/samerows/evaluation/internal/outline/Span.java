package dev.samerows.evaluation.internal.outline;

/** The tokens from one position up to, but not including, another. */
public record Span(int from, int to) {
  /** Returns the number of tokens. */
  public int size() {
    return to - from;
  }
}
