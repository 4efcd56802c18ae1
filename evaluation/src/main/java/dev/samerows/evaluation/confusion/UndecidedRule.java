package dev.samerows.evaluation.confusion;

/**
 * How the outcome {@code undecided} counts. Its own count is shown under every choice. Later
 * releases may add rules. Immutable and thread-safe.
 */
public enum UndecidedRule {
  /** As n/a, outside every rate: the environment gave no answer. */
  NA,
  /** As refused, which is what a trainer sees if it does not mask such pairs. */
  REFUSED,
  /** As the wrong answer for either label, so that no environment gains by not answering. */
  WRONG
}
