package dev.samerows.comparators.internal.matching;

/** A bound on the work of one comparison. Unlike time, it runs out alike on every run. */
final class Work {
  /** The work ran out. */
  static final class Exhausted extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Exhausted() {
      super(null, null, false, false);
    }
  }

  // In visits of a cell.
  private static final long LEAST = 100_000_000;
  private static final long PER_CELL = 100;

  private long left;

  Work(long cells) {
    left = LEAST + PER_CELL * cells;
  }

  void spend(long visits) {
    left -= visits;
    if (left < 0) {
      throw new Exhausted();
    }
  }
}
