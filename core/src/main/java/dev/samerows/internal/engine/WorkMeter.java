package dev.samerows.internal.engine;

import dev.samerows.Outcome;
import dev.samerows.QueryException;

/** Counts one run's engine steps against a budget. */
public final class WorkMeter {
  /** A budget that no query reaches. */
  public static final long UNLIMITED = Long.MAX_VALUE;

  /** Counts nothing, and so costs nothing. */
  public static final WorkMeter OFF = new WorkMeter(0, UNLIMITED);

  private static final int COARSE_STEPS = 1000;
  private static final int FINE_STEPS = 10;

  private final int interval;
  private final long budget;
  private long counted;

  private WorkMeter(int interval, long budget) {
    this.interval = interval;
    this.budget = budget;
  }

  /** Returns a meter that counts too seldom to slow a query. */
  public static WorkMeter withBudget(long steps) {
    return new WorkMeter(COARSE_STEPS, steps);
  }

  /** Returns a meter that counts often enough to tell tiny queries apart. */
  public static WorkMeter fine(long budget) {
    return new WorkMeter(FINE_STEPS, budget);
  }

  /** Returns whether the engine should report its steps. */
  public boolean isOn() {
    return interval > 0;
  }

  /** Returns after how many steps an engine that counts as it runs should report. */
  public int interval() {
    return interval;
  }

  /** Adds steps, and returns whether the budget is now spent. */
  public boolean spend(long steps) {
    counted += steps;
    return isSpent();
  }

  /** Returns whether the budget is spent. */
  public boolean isSpent() {
    return counted > budget;
  }

  /** Returns the steps so far, rounded up to cover those not yet reported. */
  public long steps() {
    return isOn() ? counted - counted % interval + interval : 0;
  }

  /** Returns the failure of a query that spent its budget. */
  public QueryException failure() {
    return new QueryException(Outcome.TIMEOUT, "the query took more than " + budget + " steps");
  }
}
