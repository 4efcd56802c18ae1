package dev.samerows;

/**
 * A query gave no complete result. Judging never throws this: there it becomes a {@link Verdict}.
 * Comparators, and callers who read a result themselves, see it. Thread-safe.
 */
public final class QueryException extends Exception {
  private static final long serialVersionUID = 1L;

  private final Outcome outcome;

  /** Creates a failure. It has no stack trace, since bad SQL is routine. */
  public QueryException(Outcome outcome, String message) {
    super(message, null, false, false);
    if (outcome == Outcome.MATCH || outcome == Outcome.MISMATCH) {
      throw new IllegalArgumentException("not a failure: " + outcome.label());
    }
    this.outcome = outcome;
  }

  /** Returns the kind of failure. */
  public Outcome outcome() {
    return outcome;
  }

  /** Returns the failure as a verdict that names no member. */
  public Verdict verdict() {
    return Verdict.of(outcome, String.valueOf(getMessage()));
  }
}
