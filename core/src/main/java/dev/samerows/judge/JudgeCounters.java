package dev.samerows.judge;

import dev.samerows.Outcome;
import dev.samerows.internal.judging.Admission;
import dev.samerows.internal.judging.Tally;
import dev.samerows.internal.sandbox.Sandbox;
import dev.samerows.internal.sandbox.SessionPool;
import dev.samerows.internal.workers.Workers;
import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;

/** A live view of what a judge has done since it was built. Thread-safe, and cheap to read. */
public final class JudgeCounters {
  private final Tally tally;
  private final Admission admission;
  private final Workers workers;
  private final Sandbox sandbox;
  private final SessionPool sessions;

  JudgeCounters(
      Tally tally, Admission admission, Workers workers, Sandbox sandbox, SessionPool sessions) {
    this.tally = tally;
    this.admission = admission;
    this.workers = workers;
    this.sandbox = sandbox;
    this.sessions = sessions;
  }

  /** Returns how many verdicts had an outcome. */
  public long verdicts(Outcome outcome) {
    return tally.verdicts(outcome);
  }

  /** Returns how often a gold was not in memory for a member, and was run or read from disk. */
  public long goldRuns() {
    return tally.goldRuns.sum();
  }

  /** Returns how often a gold was in memory for a member, or already running. */
  public long goldCacheHits() {
    return tally.goldHits.sum();
  }

  /** Returns how often the persistent cache saved running a gold. */
  public long persistentCacheHits() {
    return sandbox.storeHits();
  }

  /** Returns how many candidates did not run because their verdict was remembered. */
  public long verdictCacheHits() {
    return tally.verdictHits.sum();
  }

  /** Returns how many candidates did not run because they equal the gold or another candidate. */
  public long mergedCandidates() {
    return tally.merged.sum();
  }

  /** Returns how many candidates are submitted and not yet delivered. */
  public long queuedCandidates() {
    return admission.pending();
  }

  /** Returns how many connections are open, idle or in use. */
  public int openConnections() {
    return sessions.openSessions();
  }

  /** Returns how many threads are inside an engine step that was given up on. */
  public int stuckWorkers() {
    return workers.stuckWorkers();
  }

  /** Returns the time spent in a stage. */
  public Duration time(Stage stage) {
    LongAdder nanos =
        switch (stage) {
          case QUEUE -> tally.queueNanos;
          case PLAN -> tally.planNanos;
          case OPEN -> tally.openNanos;
          case GOLD -> tally.goldNanos;
          case CANDIDATE -> tally.candidateNanos;
        };
    return Duration.ofNanos(nanos.sum());
  }
}
